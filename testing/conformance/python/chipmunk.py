"""Chipmunk through the generated Python module."""

from typing import Any, cast

from answer import Generated, answer, digit
from pymunk import Arbiter, Body, Circle, Shape, ShapeFilter, Space, version

IS_VERSION_6 = version.startswith("6.")

# A shape does not keep its body alive.
Ball = tuple[Body, Shape]


def ball(x: float = 0, raw: ShapeFilter | None = None) -> Ball:
    body = Body(1, 1)
    body.position = (x, 0)
    shape = Circle(body, 1)
    shape.filter = raw or shape.filter
    return body, shape


def filtered(layers: Generated, x: float, wanted: Generated) -> Ball:
    body, shape = ball(x)
    if wanted is not None:
        layers.apply(shape, wanted)
    return body, shape


def space_with(*balls: Ball) -> Space:
    space = Space()
    for body, shape in balls:
        space.add(body, shape)
    return space


def contact(layers: Generated, left: Generated, right: Generated) -> int:
    space = space_with(filtered(layers, 0, left), filtered(layers, 1, right))
    contacts: list[bool] = []

    def begin(arbiter: Arbiter, _space: Space, _data: object) -> Any:
        contacts.append(True)
        filters = [shape.filter for shape in arbiter.shapes]
        a, b = (layers.Filter(f.categories, f.mask, f.group) for f in filters)
        if IS_VERSION_6:
            return layers.blocks(a, b)
        arbiter.process_collision = layers.blocks(a, b)
        return None

    if IS_VERSION_6:
        cast(Any, space).add_default_collision_handler().begin = begin
    else:
        space.on_collision(begin=begin)
    for _ in range(3):
        space.step(1 / 60)
    return digit(bool(contacts), any(body.position.x < 0 for body in space.bodies))


def ray_finds(search: ShapeFilter, target: Ball) -> bool:
    return bool(space_with(target).segment_query((-5, 0), (5, 0), 0, search))


def finds(layers: Generated, query: Generated, shape: Generated) -> bool:
    search = layers.apply_query(ShapeFilter(), query)
    return ray_finds(search, filtered(layers, 0, shape))


def touch(a: ShapeFilter, b: ShapeFilter) -> bool:
    space = space_with(ball(0, a), ball(1, b))
    for _ in range(3):
        space.step(1 / 60)
    return any(body.position.x < 0 for body in space.bodies)


def check_traps() -> None:
    assert ShapeFilter._fields[0] == "group"
    assert Circle(None, 1).filter == ShapeFilter(0, 0xFFFFFFFF, 0xFFFFFFFF)
    sensor = ball()
    sensor[1].sensor = True
    first = space_with(sensor).segment_query_first((-5, 0), (5, 0), 0, ShapeFilter())
    assert (first is None) == IS_VERSION_6
    assert not touch(ShapeFilter(group=1), ShapeFilter(group=1))
    assert not ray_finds(ShapeFilter(group=1), ball(0, ShapeFilter(group=1)))
    assert not ray_finds(ShapeFilter(), ball(0, ShapeFilter(mask=0)))
    assert touch(ShapeFilter(), ShapeFilter(categories=2, mask=1 << 31))
    try:
        ball(0, ShapeFilter(mask=-1))
    except OverflowError:
        return
    raise AssertionError("a negative mask was taken")


check_traps()
answer(contact, finds, has_unfiltered_shapes=True)
