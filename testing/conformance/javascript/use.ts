import assert from "node:assert/strict";
import * as narrow from "./module_0";
import * as wide from "./module_1";
import * as chipmunk from "./module_4";
import * as awkward from "./module_7";

assert.equal(wide.LADDER.maskBits, 1n << 63n);
assert.equal(wide.fromCategory(0x40n), "coin");
assert(wide.hits(wide.query.CLIMBABLE, wide.LADDER.categoryBits) && !wide.hits(wide.query.CLIMBABLE, 1n));
assert(wide.collides(wide.PLAYER, wide.COIN) && !wide.collides(wide.state.PLAYER_DASHING, wide.SHOT));

const ragdoll = narrow.group.RAGDOLL;
const indexes = [199, 200, -1, 0.5, Number.NaN].map((n) => narrow.instance(ragdoll, n)?.index);
assert.deepEqual(indexes, [-201, undefined, undefined, undefined, undefined]);
const held = narrow.withGroup(narrow.PLAYER, { index: -9 });
assert.equal(narrow.withGroupOf(narrow.state.PLAYER_DASHING, held).filterGroupIndex, -9);
assert.equal(narrow.withGroupOf(narrow.COIN, narrow.ENEMY).groupIndex, 0);
assert(!narrow.collides(held, held) && Object.isFrozen(held));
assert.deepEqual(narrow.set.GROUND, ["terrain", "platform"]);

const limb = chipmunk.withGroup(chipmunk.LIMB, { index: 2 });
assert(chipmunk.collides(limb, chipmunk.LIMB) && !chipmunk.collides(limb, limb));

assert.equal(awkward.named("플레이어"), awkward.플레이어);
assert.equal(awkward.named("__proto__"), awkward.PROTO);
assert.equal(awkward.named("constructor"), undefined);
