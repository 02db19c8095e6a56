import assert from "node:assert";
import { type Body, Circle, type Fixture, World } from "planck";
import { answer, type Contact, type Rules } from "./answer";
import * as platformer from "./case_0";
import { type Filter, type FilterData, hits, PLAYER, type QueryFilter, TERRAIN } from "./case_0";

type Builder = (body: Body, rules: Rules) => void;

const shape = new Circle(1);

function created(filter: Filter): Builder {
  return (body, { isSensor }) => {
    body.createFixture({ shape, density: 1, isSensor: isSensor(filter), ...filter });
  };
}

function swapped(filter: Filter): Builder {
  return (body, { isSensor }) => {
    const fixture = body.createFixture({ shape, density: 1, isSensor: isSensor(filter) });
    fixture.setFilterData(filter);
  };
}

const withFields =
  (fields: Partial<Filter>): Builder =>
  (body) =>
    body.createFixture({ shape, density: 1, ...fields });

const read = (fixture: Fixture): FilterData => ({
  categoryBits: fixture.getFilterCategoryBits(),
  maskBits: fixture.getFilterMaskBits(),
  groupIndex: fixture.getFilterGroupIndex(),
});

function contact(rules: Rules, ...builders: Builder[]): Contact {
  const { blocks } = rules;
  const world = new World();
  let reported = false;
  world.on("begin-contact", () => {
    reported = true;
  });
  world.on("pre-solve", (contact) => {
    if (!blocks(read(contact.getFixtureA()), read(contact.getFixtureB()))) contact.setEnabled(false);
  });
  const [left] = builders.map((build, x) => {
    const body = world.createDynamicBody({ x, y: 0 });
    build(body, rules);
    return body;
  });
  for (let step = 0; step < 3; step++) world.step(1 / 60);
  return { reported, pushed: left.getPosition().x < 0 };
}

const touch = (...builders: Builder[]): boolean => contact(platformer, ...builders).reported;

function finds(query: QueryFilter, filter: Filter): boolean {
  const world = new World();
  created(filter)(world.createDynamicBody(), platformer);
  let found = false;
  world.rayCast({ x: -5, y: 0 }, { x: 5, y: 0 }, (fixture, _point, _normal, fraction) => {
    if (!hits(query, fixture.getFilterCategoryBits())) return -1;
    found = true;
    return fraction;
  });
  return found;
}

// The traps.
assert(touch(withFields({ maskBits: 0 }), withFields({})));
assert(!touch(withFields({ filterCategoryBits: 0x10000 }), withFields({})));
assert(!touch(withFields({ filterMaskBits: Number(2n ** 64n - 1n) }), withFields({})));
const onBit = (bit: number) => withFields({ filterCategoryBits: 2 ** bit, filterMaskBits: 2 ** bit });
assert(touch(onBit(31), onBit(31)) && !touch(onBit(32), onBit(32)));
const withoutGroup = (filter: Filter): Filter => ({ ...filter, groupIndex: undefined as never });
assert(!touch(swapped(withoutGroup({ ...PLAYER, maskBits: 1 })), swapped(withoutGroup(TERRAIN))));

// One of each pair goes in each way.
answer(
  (rules, a, b) => contact(rules, created(a), swapped(b)),
  finds,
  (rules, filter) => contact(rules, withFields({}), created(filter)),
);
