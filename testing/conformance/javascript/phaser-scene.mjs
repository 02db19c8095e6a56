import { scene } from "./phaser-game.mjs";
import { answers } from "./plan.mjs";

function add(scene, layers, filter, x) {
  const image = scene.matter.add.image(x, 0, "__DEFAULT", undefined, { shape: { type: "circle", radius: 20 } });
  if (filter) {
    image.setCollisionCategory(filter.category).setCollidesWith(filter.mask).setCollisionGroup(filter.group);
    image.setSensor(layers.isSensor(filter));
  }
  return image;
}

function contact(scene, layers, a, b) {
  const [left, right] = [add(scene, layers, a, 0), add(scene, layers, b, 20)];
  let reported = false;
  scene.matter.world.on("collisionstart", ({ pairs }) => {
    reported = true;
    for (const pair of pairs) {
      if (!layers.blocks(pair.bodyA.parent.collisionFilter, pair.bodyB.parent.collisionFilter)) pair.isSensor = true;
    }
  });
  for (let step = 0; step < 3; step++) scene.matter.world.step(16);
  const pushed = right.x - left.x > 20.01;
  scene.matter.world.off("collisionstart");
  for (const image of [left, right]) image.destroy();
  return { reported, pushed };
}

function finds(scene, layers, query, shape) {
  const image = add(scene, layers, shape, 0);
  const bodies = scene.matter.intersectRay(-50, 0, 50, 0);
  const found = bodies.filter((body) => layers.hits(query, body.collisionFilter.category));
  image.destroy();
  return found.length > 0;
}

export default await answers(contact.bind(null, scene), finds.bind(null, scene), true);
