import assert from "node:assert";
import { Bodies, type Body, Composite, Engine, Query } from "matter-js";
import { answer } from "./answer";
import { type Filter, hits, PLAYER, type QueryFilter } from "./case_0";

function created(filter: Filter): Body {
  const body = Bodies.circle(0, 0, 20, { collisionFilter: filter });
  return body;
}

function swapped(filter: Partial<Filter>): Body {
  const body = Bodies.circle(1, 0, 20);
  body.collisionFilter = filter;
  return body;
}

function touch(a: Body, b: Body): boolean {
  const engine = Engine.create();
  Composite.add(engine.world, [a, b]);
  Engine.update(engine, 16);
  return engine.pairs.list.length > 0;
}

function finds(query: QueryFilter, filter: Filter): boolean {
  const bodies = [created(filter)];
  const candidates = bodies.filter((body) => hits(query, body.collisionFilter.category ?? 1));
  return Query.ray(candidates, { x: -50, y: 0 }, { x: 50, y: 0 }).length > 0;
}

// The traps.
const withoutGroup = { category: PLAYER.category, mask: PLAYER.mask };
assert(touch(swapped(PLAYER), swapped(PLAYER)) && !touch(swapped(withoutGroup), swapped(withoutGroup)));
assert.equal(Bodies.circle(0, 0, 1).collisionFilter.category, 1);

// One of each pair goes in each way.
answer((a, b) => touch(created(a), swapped(b)), finds);
