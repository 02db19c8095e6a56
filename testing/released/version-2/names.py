import layers


def say(*words: object) -> None:
    print(" ".join(map(str, words)).lower())


loot, red = layers.LOOT, layers.Filter(layers.RED_UNIT.category_bits, layers.RED_UNIT.mask_bits)
limb = layers.with_group(red, layers.group.RAGDOLL[3])
say("unit", *layers.UNIT["blue"])
say("shot", *layers.named("red_shot") or ())
say("dashing", *layers.with_group_of(layers.state.DASHING[layers.teams[0]], limb))
aim: layers.QueryFilter = layers.query.AIM["red"]
say("aim", *aim, *(layers.hits(aim, unit.category_bits) for unit in (layers.BLUE_UNIT, red)))
say("loot", layers.collides(loot, red), layers.blocks(loot, red), layers.blocks(loot, layers.WALL))
layer: layers.Layer = layers.from_category(layers.BLUE_SHOT.category_bits) or layers.layers[0]
say("layer", layer, layers.team_of(layer), layers.group.SHOTS)
say("water", layers.is_sensor(layers.WATER), "water" in layers.sets.SCENERY)
