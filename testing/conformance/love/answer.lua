-- Prints what src/verdict.rs asks of the generated modules in the current folder.

local json = require("dkjson")

local function digit(reported, pushed)
  return reported and (pushed and "1" or "2") or (pushed and "3" or "0")
end

local function planned(layers, shape)
  local filter = layers.named(shape.name)
  if not shape.group then return filter end
  return layers.withGroup(filter, layers.instance(layers.group[shape.group:upper()], shape.instance))
end

return function(contact, finds, has_unfiltered_shapes)
  for _, case in ipairs(json.decode(assert(io.open("plan.json")):read("*a"))) do
    local layers, shapes = dofile(case.module .. ".lua"), {}
    for position, shape in ipairs(case.shapes) do
      shapes[position] = planned(layers, shape)
    end
    for a = 1, #shapes do
      for b = a, #shapes do
        io.write(digit(contact(layers, shapes[a], shapes[b])))
      end
    end
    for _, name in ipairs(case.queries) do
      for _, shape in ipairs(shapes) do
        io.write(finds(layers, layers.query[name:upper()], shape) and "1" or "0")
      end
    end
    for _, shape in ipairs(has_unfiltered_shapes and shapes or {}) do
      io.write(contact(layers, nil, shape) and "1" or "0")
    end
  end
end
