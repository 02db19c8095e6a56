import assert from "node:assert";
import { type Body, Circle, World } from "planck";
import { answer } from "./answer";
import { type Filter, hits, PLAYER, type QueryFilter, TERRAIN } from "./case_0";

const shape = new Circle(1);

function created(filter: Partial<Filter>): (body: Body) => void {
  return (body) => {
    body.createFixture({ shape, density: 1, ...filter });
  };
}

function swapped(filter: Filter): (body: Body) => void {
  return (body) => {
    const fixture = body.createFixture({ shape, density: 1 });
    fixture.setFilterData(filter);
  };
}

function touch(...builders: ((body: Body) => void)[]): boolean {
  const world = new World();
  for (const build of builders) build(world.createDynamicBody());
  world.step(1 / 60);
  return world.getContactList()?.isTouching() ?? false;
}

function finds(query: QueryFilter, filter: Filter): boolean {
  const world = new World();
  created(filter)(world.createDynamicBody());
  let found = false;
  world.rayCast({ x: -5, y: 0 }, { x: 5, y: 0 }, (fixture, _point, _normal, fraction) => {
    if (!hits(query, fixture.getFilterCategoryBits())) return -1;
    found = true;
    return fraction;
  });
  return found;
}

// The traps.
assert(touch(created({ maskBits: 0 }), created({})));
assert(!touch(created({ filterCategoryBits: 0x10000 }), created({})));
assert(!touch(created({ filterMaskBits: Number(2n ** 64n - 1n) }), created({})));
const onBit = (bit: number) => created({ filterCategoryBits: 2 ** bit, filterMaskBits: 2 ** bit });
assert(touch(onBit(31), onBit(31)) && !touch(onBit(32), onBit(32)));
const withoutGroup = (filter: Filter): Filter => ({ ...filter, groupIndex: undefined as never });
assert(!touch(swapped(withoutGroup({ ...PLAYER, maskBits: 1 })), swapped(withoutGroup(TERRAIN))));

// One of each pair goes in each way.
answer((a, b) => touch(created(a), swapped(b)), finds);
