local layers = require("layers")

local function say(...)
  local words = { ... }
  for n = 1, select("#", ...) do words[n] = tostring(words[n]) end
  print(table.concat(words, " "))
end

local function show(label, filter)
  say(label, filter.categoryBits, filter.maskBits, filter.groupIndex)
end

local loot, red = layers.LOOT, layers.filter(layers.RED_UNIT.categoryBits, layers.RED_UNIT.maskBits)
local limb = layers.withGroup(red, layers.instance(layers.group.RAGDOLL, 3))
show("unit", layers.UNIT.blue)
show("shot", layers.named("red_shot"))
show("dashing", layers.withGroupOf(layers.state.DASHING[layers.teams[1]], limb))
local aim = layers.query.AIM.red
say("aim", aim.categoryBits, aim.maskBits, layers.hits(aim, layers.BLUE_UNIT.categoryBits),
  layers.hits(aim, red.categoryBits))
say("loot", layers.collides(loot, red), layers.blocks(loot, red), layers.blocks(loot, layers.WALL))
local layer = layers.fromCategory(layers.BLUE_SHOT.categoryBits)
say("layer", layer, layers.teamOf(layer), layers.group.SHOTS)
say("water", layers.isSensor(layers.WATER), layers.set.SCENERY[2] == layers.layers[2])
