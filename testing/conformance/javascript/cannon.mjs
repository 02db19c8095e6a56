import assert from "node:assert/strict";
import { Body, RaycastResult, Sphere, Vec3, World } from "cannon-es";
import { answers } from "./plan.mjs";

function add(world, layers, filter, x) {
  const options = { mass: 1, shape: new Sphere(1), position: new Vec3(x, 0, 0) };
  if (filter) world.addBody(new Body({ ...options, ...filter, isTrigger: layers.isSensor(filter) }));
  else world.addBody(new Body(options));
  return world.bodies.at(-1);
}

function touch(world, left) {
  let reported = false;
  left.addEventListener("collide", () => {
    reported = true;
  });
  world.step(1 / 60);
  return { reported, pushed: left.position.x < 0 };
}

function contact(layers, a, b) {
  const world = new World();
  const [left] = [add(world, layers, a, 0), add(world, layers, b, 1)];
  return touch(world, left);
}

function finds(layers, query, shape) {
  const [world, from, to, result] = [new World(), new Vec3(-5, 0, 0), new Vec3(5, 0, 0), new RaycastResult()];
  // The body starts with no filter, so this also tries a change of state.
  const [body, filter] = [add(world, layers, undefined, 0), shape];
  Object.assign(body, filter);
  body.isTrigger = layers.isSensor(filter);
  world.raycastClosest(from, to, { ...query }, result);
  return result.hasHit;
}

// A shape's own filter is a second test.
const world = new World();
const [left] = [0, 1].map((x) => add(world, undefined, undefined, x));
left.shapes[0].collisionFilterMask = 0;
assert.equal(touch(world, left).reported, false);

console.log(await answers(contact, finds, true));
