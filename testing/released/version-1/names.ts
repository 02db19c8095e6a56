import assert from "node:assert/strict";
import type { Filter, FilterData, Group, GroupRange, Layer, QueryFilter, State } from "./layers";
import * as collision from "./layers";

const data: FilterData = { categoryBits: 4, maskBits: 0xff, groupIndex: 0 };
const player: Filter = { ...data, filterCategoryBits: 4, filterMaskBits: 0xff, filterGroupIndex: 0 };
const climbable: QueryFilter = { categoryBits: 0xffff, maskBits: 0x200 };
const walkers: Group = { index: -1 };
const ragdoll: GroupRange = { first: -2, step: -1, instances: 200 };
const ground: readonly Layer[] = collision.set.GROUND;
const dashing: State = "player_dashing";
const byName: Filter = collision.named(dashing);
const byText: Filter | undefined = collision.named(String(dashing));

assert.deepEqual([collision.PLAYER, collision.query.CLIMBABLE], [player, climbable]);
assert.deepEqual([collision.group.WALKERS, collision.group.RAGDOLL], [walkers, ragdoll]);
assert.deepEqual([ground, collision.layers[6], collision.fromCategory(4)], [["terrain", "platform"], "coin", "player"]);
assert(byName === collision.state.PLAYER_DASHING && byText === byName);
assert(collision.collides(data, collision.COIN) && collision.hits(climbable, 0x200));
assert.deepEqual(collision.instance(ragdoll, 1), { index: -3 });
assert.equal(collision.withGroupOf(byName, collision.withGroup(data, walkers)).groupIndex, -1);

// A new export would clash with a game's own `export *`.
const others = Object.keys(collision).filter((name) => name !== name.toUpperCase());
const released = "collides fromCategory group hits instance layers named query set state withGroup withGroupOf";
assert.equal(others.sort().join(" "), released);
