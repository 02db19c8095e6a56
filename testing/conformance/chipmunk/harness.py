"""Chipmunk through the JSON output. Prints a 0 or a 1 for each pair, then for each ray."""

import json
from itertools import combinations_with_replacement, product
from pathlib import Path
from typing import Any

from pymunk import Body, Circle, ShapeFilter, Space

Json = dict[str, Any]


def shape_filter(entry: Json) -> ShapeFilter:
    group = entry.get("groupIndex", 0)  # a query has none
    return ShapeFilter(group=group, categories=entry["categoryBits"], mask=entry["maskBits"])


def planned_filter(output: Json, shape: Json) -> ShapeFilter:
    result = shape_filter((output["layers"] | output["states"])[shape["name"]])
    if shape["group"] is None:
        return result
    group = output["groups"][shape["group"]]
    return result._replace(group=group["groupIndex"] + shape["instance"] * group["step"])


def space_with(*filters: ShapeFilter) -> Space:
    space = Space()
    for wanted in filters:
        body = Body(1, 1)
        ball = Circle(body, 1)
        ball.filter = wanted
        space.add(body, ball)
    return space


def touch(a: ShapeFilter, b: ShapeFilter) -> bool:
    space = space_with(a, b)
    contacts: list[bool] = []
    space.on_collision(begin=lambda *_: contacts.append(True))
    space.step(1 / 60)
    return bool(contacts)


def finds(query: ShapeFilter, shape: ShapeFilter) -> bool:
    return space_with(shape).segment_query_first((-5, 0), (5, 0), 0, query) is not None


def check_traps() -> None:
    assert ShapeFilter._fields[0] == "group"
    assert Circle(None, 1).filter == ShapeFilter(0, 0xFFFFFFFF, 0xFFFFFFFF)
    assert not touch(ShapeFilter(group=1), ShapeFilter(group=1))
    assert not finds(ShapeFilter(group=1), ShapeFilter(group=1))
    assert not finds(ShapeFilter(), ShapeFilter(mask=0))
    assert touch(ShapeFilter(), ShapeFilter(categories=2, mask=1 << 31))
    try:
        space_with(ShapeFilter(mask=-1))
    except OverflowError:
        return
    raise AssertionError("a negative mask was taken")


def main() -> None:
    check_traps()
    for case in json.loads(Path("plan.json").read_text(encoding="utf-8")):
        output = json.loads(Path(case["file"]).read_text(encoding="utf-8"))
        shapes = [planned_filter(output, shape) for shape in case["shapes"]]
        queries = [shape_filter(output["queries"][name]) for name in case["queries"]]
        answers = [touch(a, b) for a, b in combinations_with_replacement(shapes, 2)]
        answers += [finds(query, shape) for query, shape in product(queries, shapes)]
        print("".join(str(int(answer)) for answer in answers))


if __name__ == "__main__":
    main()
