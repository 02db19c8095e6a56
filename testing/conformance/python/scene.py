"""See ../scenes/README.md."""

import sys
import time
from importlib import import_module

from pymunk import Body, Circle, Shape, ShapeFilter, Space

sys.path.insert(0, ".")
if sys.argv[1] == "probe":
    import_module("layers_probe")
space = Space()


def ball(body: Body, category: int, mask: int, group: int = 0) -> Shape:
    shape = Circle(body, 1)
    space.add(shape)
    if category:
        shape.filter = ShapeFilter(group, category, mask)
    return shape


def moving(x: float, y: float = 0) -> Body:
    body = Body(1, 1)
    body.position, body.velocity = (x, y), (1, 0.5)
    space.add(body)
    return body


class Hero:
    def __init__(self) -> None:
        body = moving(1)
        self.shape = ball(body, 0x4, 0xA)
        ball(body, 0, 0).sensor = True


def scene() -> None:
    ball(space.static_body, 0x2, 0xFFFF)
    hero, shot = Hero(), ball(moving(-1), 0x8, 0x2)
    ball(moving(2), 0x10, 0)
    for limb in range(200):
        ball(moving(limb * 1.5, 1), 0x20, 0x22, 2**40 + limb)
    for step in range(10):
        if step == 5:
            hero.shape.filter = ShapeFilter(0, 0x4, 0x2)
        if step == 6:
            shot.sensor = True
        space.segment_query_first((-9, 0), (9, 0), 0, ShapeFilter(0, 0x40, 0x8))
        space.step(1 / 60)
    print(sorted(tuple(body.position) for body in space.bodies))


def many() -> None:
    def make(self: object, x: float) -> None:
        ball(moving(x, -5), 1, 1)

    for n in range(200):
        name = f"Crate {n}" if n < 100 else chr(97 + n // 10) + chr(97 + n % 10)
        make(type(name, (), {})(), n * 5)
    space.step(1 / 60)
    for n in range(10000):
        ball(moving(n % 100 * 5, n // 100 * 5), 2 + n // 100, n % 100)
    space.step(1 / 60)


def crowd() -> None:
    for n in range(1000):
        ball(moving(n % 32 * 5, n // 32 * 5), 2 << n % 4, 0xFFFF)
    space.step(1 / 60)
    start = time.perf_counter()
    for _ in range(1000):
        space.step(1 / 60)
    print((time.perf_counter() - start) * 1000)


{"scene": scene, "many": many, "crowd": crowd}[sys.argv[2]]()
