import { scene } from "./phaser-game.mjs";
import { answers } from "./plan.mjs";

const { physics } = scene;

function add(filter, x) {
  const sprite = physics.add.image(x, 0, "__DEFAULT");
  if (filter) sprite.setCollisionCategory(filter.collisionCategory).setCollidesWith(filter.collisionMask);
  return sprite;
}

/** The left one walks into the right one. `holder` gives what stands for the right one in the colliders. */
function touch(layers, left, right, holder) {
  let reported = false;
  const onTouch = () => {
    reported = true;
  };
  const [these, those] = [left.setVelocityX(300), holder];
  physics.add.overlap(these, those, onTouch);
  physics.add.collider(these, those, undefined, (a, b) => layers.blocks(a.body, b.body));
  for (let step = 0; step < 3; step++) {
    physics.world.update(0, 17);
    physics.world.postUpdate();
  }
  const pushed = right.body.velocity.x > 0;
  for (const collider of physics.world.colliders.update()) collider.destroy();
  for (const it of new Set([left, right, holder])) it.destroy();
  return { reported, pushed };
}

function inGroup(sprite) {
  const group = physics.add.group();
  group.setCollisionCategory(-1).setCollidesWith(-1);
  return group.add(sprite);
}

function contact(layers, a, b) {
  const [alone, grouped] = [(sprite) => sprite, inGroup].map((hold) => {
    const right = add(b, 34);
    return touch(layers, add(a, 0), right, hold(right));
  });
  if (JSON.stringify(alone) !== JSON.stringify(grouped)) throw new Error("an open group changed a pair");
  return alone;
}

function finds(layers, query, shape) {
  const sprite = add(shape, 0);
  physics.world.update(0, 17);
  const found = physics.overlapRect(0, 0, 8, 8).filter((body) => layers.hits(query, body.collisionCategory));
  sprite.destroy();
  return found.length > 0;
}

// A group that is left as it was made hides its members.
const [outside, member] = [0, 34].map((x) => add({ collisionCategory: 2, collisionMask: 2 }, x));
if (touch({ blocks: () => true }, outside, member, physics.add.group(member)).reported) throw new Error("it did not");

export default await answers(contact, finds, { collisionCategory: 1, collisionMask: 1 });
