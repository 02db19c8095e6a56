"""Prints what src/verdict.rs asks of the generated modules in the current folder."""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from itertools import combinations_with_replacement, product
from pathlib import Path
from typing import Any

# Each case is a module of its own, with types of its own.
Generated = Any


def digit(reported: bool, pushed: bool) -> int:
    return [[0, 3], [2, 1]][reported][pushed]


def planned(layers: Generated, shape: dict[str, Any]) -> Generated:
    named = layers.named(shape["name"])
    if shape["group"] is None:
        return named
    group = getattr(layers.group, shape["group"].upper())
    return layers.with_group(named, group[shape["instance"]])


def answer(
    contact: Callable[[Generated, Generated, Generated], int],
    finds: Callable[[Generated, Generated, Generated], bool],
    has_unfiltered_shapes: bool,
) -> None:
    sys.path.insert(0, ".")
    for case in json.loads(Path("plan.json").read_text(encoding="utf-8")):
        layers = import_module(case["module"])
        shapes = [planned(layers, shape) for shape in case["shapes"]]
        queries = [getattr(layers.query, name.upper()) for name in case["queries"]]
        answers = [contact(layers, a, b) for a, b in combinations_with_replacement(shapes, 2)]
        answers += [finds(layers, query, shape) for query, shape in product(queries, shapes)]
        if has_unfiltered_shapes:
            answers += [contact(layers, None, shape) != 0 for shape in shapes]
        print("".join(str(int(each)) for each in answers))
