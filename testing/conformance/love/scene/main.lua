-- See ../../scenes/README.md.

if arg[2] == "probe" then require "layers_probe" end
debug = false -- luacheck: ignore 121 (as some games do)
local world = love.physics.newWorld(0, 0, false)

local function ball(body, category, mask, group)
  local fixture = love.physics.newFixture(body, love.physics.newCircleShape(30))
  if category then fixture:setFilterData(category, mask, group or 0) end
  return fixture
end

local function moving(x, y)
  local body = love.physics.newBody(world, x * 30, (y or 0) * 30, "dynamic")
  body:setLinearVelocity(30, 15)
  return body
end

local Hero = { name = "Hero" }

function Hero:spawn()
  local body = moving(1)
  self.fixture = ball(body, 0x4, 0xA)
  ball(body):setSensor(true)
end

local function scene()
  ball(love.physics.newBody(world), 0x2, 0xFFFF)
  Hero:spawn()
  local shot = ball(moving(-1), 0x8, 0x2)
  shot:setUserData('sh"ot\n\\ 탄')
  -- Lua can no longer read a fixture after `release`, but the first of these two stays in the world.
  ball(moving(2), 0x10, 0):release()
  local gone = ball(moving(3), 0x40, 0)
  gone:destroy()
  gone:release()
  for limb = 1, 200 do ball(moving(limb * 1.5, 1), 0x20, 0x22, -limb) end
  for step = 0, 9 do
    if step == 5 then Hero.fixture:setMask(1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16) end
    if step == 6 then shot:setSensor(true) end
    collectgarbage()
    world:update(1 / 60)
  end
  for _, body in ipairs(world:getBodies()) do print(("%a %a"):format(body:getPosition())) end
end

local function many()
  for n = 0, 199 do
    local letters = string.char(97 + math.floor(n / 10), 97 + n % 10)
    ball(moving(n * 5, -5), 1, 1):setUserData(n < 100 and "Crate " .. n or letters)
  end
  world:update(1 / 60)
  for n = 0, 9999 do ball(moving(n * 5), 2 + math.floor(n / 100), n % 100) end
  world:update(1 / 60)
end

local function crowd()
  for n = 0, 999 do ball(moving(n % 32 * 5, math.floor(n / 32) * 5), 2 ^ (1 + n % 4), 0xFFFF) end
  world:update(1 / 60)
  local start = os.clock()
  for _ = 1, 1000 do world:update(1 / 60) end
  print((os.clock() - start) * 1000)
end

function love.run()
  if arg[3] == "scene" then scene() elseif arg[3] == "many" then many() else crowd() end
  os.exit(0)
end
