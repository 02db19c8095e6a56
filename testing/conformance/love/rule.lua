-- The generated functions, with no engine.

require("answer")(
  function(layers, a, b) return layers.collides(a, b), layers.blocks(a, b) end,
  function(layers, query, shape) return layers.hits(query, shape.categoryBits) end
)
