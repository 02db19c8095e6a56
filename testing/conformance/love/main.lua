-- LÖVE through the generated Lua module.

local function add_ball(layers, world, filter, x)
  local body = love.physics.newBody(world, x or 0, 0, "dynamic")
  local fixture = love.physics.newFixture(body, love.physics.newCircleShape(30))
  if filter then
    layers.apply(fixture, filter)
  end
  return fixture
end

local function touch(layers, left, right)
  local world, reported = love.physics.newWorld(), false
  local function preSolve(a, b, contact)
    local blocks = layers.blocks(layers.filter(a:getFilterData()), layers.filter(b:getFilterData()))
    if not blocks then contact:setEnabled(false) end
  end
  world:setCallbacks(function() reported = true end, nil, preSolve)
  local body = add_ball(layers, world, left):getBody()
  add_ball(layers, world, right, 30)
  for _ = 1, 3 do world:update(1 / 60) end
  local pushed = body:getX() < 0
  world:destroy()
  return reported, pushed
end

local function finds(layers, query, filter)
  local world, found = love.physics.newWorld(), false
  add_ball(layers, world, filter)
  world:rayCast(-100, 0, 100, 0, function(fixture)
    if not layers.hits(query, (fixture:getFilterData())) then return -1 end
    found = true
    return 0
  end)
  world:destroy()
  return found
end

local function check_traps()
  local fixture = add_ball(nil, love.physics.newWorld())
  fixture:setFilterData(0x10002, 1, 0)
  fixture:setMask(1)
  local category, mask = fixture:getFilterData()
  assert(category == 2 and mask == 0xFFFE)
end

function love.run()
  check_traps()
  require("answer")(touch, finds, true)
  os.exit(0)
end
