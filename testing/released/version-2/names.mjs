import * as layers from "./layers.mjs";

function show(label, filter) {
  console.log(`${label} ${filter.categoryBits} ${filter.filterMaskBits} ${filter.groupIndex}`);
}

const { LOOT, RED_UNIT, hits } = layers;
const units = layers.UNIT;
const red = layers.teams[0];
const limb = layers.withGroup(RED_UNIT, layers.instance(layers.group.RAGDOLL, 3) ?? { index: 0 });
show("unit", units.blue);
show("shot", layers.named("red_shot"));
show("dashing", layers.withGroupOf(layers.state.DASHING[red], limb));
const aim = layers.query.AIM.red;
const found = [layers.BLUE_UNIT, RED_UNIT].map((unit) => hits(aim, unit.categoryBits));
console.log(`aim ${aim.categoryBits} ${aim.maskBits} ${found.join(" ")}`);
const blocked = [RED_UNIT, layers.WALL].map((other) => layers.blocks(LOOT, other));
console.log(`loot ${layers.collides(LOOT, RED_UNIT)} ${blocked.join(" ")}`);
const layer = layers.fromCategory(layers.BLUE_SHOT.categoryBits) ?? layers.layers[0];
console.log(`layer ${layer} ${layers.teamOf(layer)} ${layers.group.SHOTS.index}`);
console.log(`water ${layers.isSensor(layers.WATER)} ${layers.set.SCENERY.includes("water")}`);
