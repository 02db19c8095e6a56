-- LÖVE through the JSON output. Prints a 0 or a 1 for each pair, then for each ray.

local bit = require("bit")
local json = require("dkjson")

local function read(path)
  local file = assert(io.open(path))
  local value = json.decode(file:read("*a"))
  file:close()
  return value
end

local function add_ball(world, filter)
  local body = love.physics.newBody(world, 0, 0, "dynamic")
  local fixture = love.physics.newFixture(body, love.physics.newCircleShape(30))
  fixture:setFilterData(filter.categoryBits, filter.maskBits, filter.groupIndex)
  return fixture
end

local function touch(a, b)
  local world, touched = love.physics.newWorld(), false
  world:setCallbacks(function() touched = true end)
  add_ball(world, a)
  add_ball(world, b)
  world:update(1 / 60)
  world:destroy()
  return touched
end

local function finds(query, filter)
  local world, found = love.physics.newWorld(), false
  add_ball(world, filter)
  world:rayCast(-100, 0, 100, 0, function(fixture)
    local category = fixture:getFilterData()
    if bit.band(query.maskBits, category) == 0 then return -1 end
    found = true
    return 0
  end)
  world:destroy()
  return found
end

local function planned_filter(output, shape)
  local filter = output.layers[shape.name] or output.states[shape.name]
  local group = output.groups[shape.group]
  local index = group and group.groupIndex + shape.instance * group.step or filter.groupIndex
  return { categoryBits = filter.categoryBits, maskBits = filter.maskBits, groupIndex = index }
end

local function check_traps()
  local fixture = add_ball(love.physics.newWorld(), { categoryBits = 0x10002, maskBits = 1, groupIndex = 0 })
  fixture:setMask(1)
  local category, mask = fixture:getFilterData()
  assert(category == 2 and mask == 0xFFFE)
end

function love.run()
  check_traps()
  for _, case in ipairs(read("plan.json")) do
    local output, shapes = read(case.file), {}
    for position, shape in ipairs(case.shapes) do
      shapes[position] = planned_filter(output, shape)
    end
    for a = 1, #shapes do
      for b = a, #shapes do
        io.write(touch(shapes[a], shapes[b]) and "1" or "0")
      end
    end
    for _, name in ipairs(case.queries) do
      for _, shape in ipairs(shapes) do
        io.write(finds(output.queries[name], shape) and "1" or "0")
      end
    end
  end
  os.exit(0)
end
