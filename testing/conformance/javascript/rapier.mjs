import assert from "node:assert/strict";
import RAPIER from "@dimforge/rapier2d-compat";
import { answers } from "./plan.mjs";

await RAPIER.init();

/** What `look` says of a world with a ball for each filter, after one step. */
function inWorld(layers, filters, look) {
  const world = new RAPIER.World({ x: 0, y: 0 });
  const events = new RAPIER.EventQueue(true);
  const balls = filters.map((filter, x) => {
    const collider = RAPIER.ColliderDesc.ball(1).setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    if (filter) {
      collider.setCollisionGroups(filter.groups);
      collider.setSolverGroups(filter.solverGroups);
      collider.setSensor(layers.isSensor(filter));
    }
    return world.createCollider(collider, world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 0)));
  });
  world.step(events);
  const seen = look(world, events, balls);
  events.free();
  world.free();
  return seen;
}

const contact = (layers, a, b) =>
  inWorld(layers, [a, b], (_world, events, [left]) => {
    let reported = false;
    events.drainCollisionEvents(() => {
      reported = true;
    });
    return { reported, pushed: left.parent().translation().x < 0 };
  });

const finds = (layers, query, shape) =>
  inWorld(layers, [shape], (world) => {
    const ray = new RAPIER.Ray({ x: -5, y: 0 }, { x: 1, y: 0 });
    const hit = world.castRay(ray, 10, true, undefined, query.groups);
    return hit !== null;
  });

const stops = (layers, query, shape) =>
  inWorld(layers, [shape], (world) => {
    const walker = world.createCollider(RAPIER.ColliderDesc.ball(1).setTranslation(-5, 0));
    const [controller, step] = [world.createCharacterController(0.01), { x: 10, y: 0 }];
    controller.computeColliderMovement(walker, step, undefined, query.groups);
    return controller.numComputedCollisions() > 0;
  });

assert.equal(RAPIER.ColliderDesc.ball(1).collisionGroups >>> 0, 0xffffffff);
inWorld(undefined, [undefined], (_world, _events, [live]) => assert.equal(live.setCollisionGroups(1), undefined));
console.log(
  process.argv[2] === "controller" ? await answers(undefined, stops, false) : await answers(contact, finds, true),
);
