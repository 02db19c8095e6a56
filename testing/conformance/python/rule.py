"""The generated functions, with no engine."""

from answer import answer, digit

answer(
    lambda layers, a, b: digit(layers.collides(a, b), layers.blocks(a, b)),
    lambda layers, query, shape: layers.hits(query, shape.category_bits),
    has_unfiltered_shapes=False,
)
