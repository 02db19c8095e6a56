import assert from "node:assert";
import { Bodies, Body, Composite, Engine, Events, type Mouse, MouseConstraint, type Pair, Query } from "matter-js";
import { answer, type Contact, type Rules } from "./answer";
import * as platformer from "./case_0";
import { type Filter, type FilterData, group, hits, PLAYER, type QueryFilter } from "./case_0";

function created(filter: Filter, { isSensor }: Rules = platformer): Body {
  const body = Bodies.circle(0, 0, 20, { collisionFilter: filter, isSensor: isSensor(filter) });
  return body;
}

function swapped(filter: Partial<Filter>): Body {
  const body = Bodies.circle(20, 0, 20);
  body.collisionFilter = filter;
  return body;
}

function contacts(a: Body, b: Body): Pair[] {
  const engine = Engine.create();
  Composite.add(engine.world, [a, b]);
  Engine.update(engine, 16);
  return engine.pairs.list;
}

function contact({ blocks, isSensor }: Rules, left: Body, right: Body): Contact {
  const engine = Engine.create({ gravity: { y: 0 } });
  let reported = false;
  right.isSensor = isSensor(right.collisionFilter as FilterData);
  Events.on(engine, "collisionStart", ({ pairs }) => {
    reported = true;
    for (const pair of pairs) {
      const [a, b] = [pair.bodyA, pair.bodyB].map((part) => part.parent.collisionFilter as FilterData);
      if (!blocks(a, b)) pair.isSensor = true;
    }
  });
  Composite.add(engine.world, [left, right]);
  for (let step = 0; step < 3; step++) Engine.update(engine, 16);
  return { reported, pushed: right.position.x - left.position.x > 20.01 };
}

const touch = (a: Body, b: Body): boolean => contacts(a, b).length > 0;

function finds(query: QueryFilter, filter: Filter): boolean {
  const bodies = [created(filter)];
  const candidates = bodies.filter((body) => hits(query, body.collisionFilter.category ?? 1));
  return Query.ray(candidates, { x: -50, y: 0 }, { x: 50, y: 0 }).length > 0;
}

// The traps.
const withoutGroup = { category: PLAYER.category, mask: PLAYER.mask };
assert(touch(swapped(PLAYER), swapped(PLAYER)) && !touch(swapped(withoutGroup), swapped(withoutGroup)));
assert.equal(Bodies.circle(0, 0, 1).collisionFilter.category, 1);
const withMask = (mask: number): Filter => ({ ...PLAYER, mask });
assert(!touch(swapped(withMask(Number(2n ** 64n - 1n))), swapped(PLAYER)));
assert(!touch(swapped(withMask(2 ** 32)), swapped({ ...PLAYER, category: 2 ** 32 })));
assert.equal(Body.nextGroup(true), group.WALKERS.index);

const compound = Body.create({ parts: [Bodies.circle(0, 0, 20), Bodies.circle(90, 0, 20)], collisionFilter: PLAYER });
const [{ bodyA: part }] = contacts(compound, swapped(PLAYER));
assert.deepEqual([part.collisionFilter.category, part.parent.collisionFilter.category], [1, PLAYER.category]);

// The mouse is a shape with category 1, which a body must accept.
function canDrag(body: Body): boolean {
  const mouse = { button: 0, position: body.position } as Mouse;
  const constraint = MouseConstraint.create(Engine.create(), { mouse });
  (MouseConstraint as unknown as { update(constraint: MouseConstraint, bodies: Body[]): void }).update(constraint, [
    body,
  ]);
  return constraint.body === body;
}
assert(canDrag(swapped(withMask(1))) && !canDrag(swapped(withMask(2))));

const phaser = require("../../../../../node_modules/phaser/src/physics/matter-js/components/Collision.js");
const [frozen, copied] = [swapped(PLAYER), swapped({ ...PLAYER })];
for (const body of [frozen, copied]) phaser.setCollidesWith.call({ body }, 0);
assert.deepEqual([frozen.collisionFilter.mask, copied.collisionFilter.mask], [PLAYER.mask, 0]);

// One of each pair goes in each way.
answer(
  (rules, a, b) => contact(rules, created(a, rules), swapped(b)),
  finds,
  (rules, filter) => contact(rules, Bodies.circle(0, 0, 20), swapped(filter)),
);
