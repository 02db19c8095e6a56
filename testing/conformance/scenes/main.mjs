// Takes the engine's package as a third argument.

import { inMatter } from "./in-matter.mjs";
import { Hero, play } from "./play.mjs";

const [mode, job, name] = process.argv.slice(2);

function inPlanck({ World, Circle }) {
  const world = new World({ allowSleep: false });
  function ball(x, y, [filterCategoryBits, filterMaskBits, filterGroupIndex], userData) {
    const type = userData === "Wall" ? "static" : "dynamic";
    const body = world.createBody({ type, position: { x, y }, linearVelocity: { x: 1, y: 0.5 }, userData });
    return body.createFixture(new Circle(1), { density: 1, filterCategoryBits, filterMaskBits, filterGroupIndex });
  }
  function hero(x, y, filter) {
    const fixture = ball(x, y, filter, new Hero());
    fixture.getBody().createFixture(new Circle(1), { isSensor: true });
    return fixture;
  }
  const setMask = (fixture, mask) => fixture.setFilterMaskBits(mask);
  const setSensor = (fixture) => fixture.setSensor(true);
  const position = (fixture) => fixture.getBody().getPosition();
  return play({ ball, hero, setMask, setSensor, step: () => world.step(1 / 60), position }, job);
}

function inRapier({ World, RigidBodyDesc, ColliderDesc, Ray }) {
  const world = new World({ x: 0, y: 0 });
  function ball(x, y, [category, mask], label) {
    const body = label === "Wall" ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic().setLinvel(1, 0.5);
    const collider = ColliderDesc.ball(1).setCollisionGroups((category << 16) | mask);
    return world.createCollider(collider, world.createRigidBody(body.setTranslation(x, y).setUserData(label)));
  }
  function hero(x, y, filter) {
    const collider = ball(x, y, filter, new Hero());
    world.createCollider(ColliderDesc.ball(1).setSensor(true), collider.parent());
    // Neither a collider nor a world that is gone before the next step may trouble the probe.
    world.removeCollider(world.createCollider(ColliderDesc.ball(1)), false);
    const other = new World({ x: 0, y: 0 });
    other.createCollider(ColliderDesc.ball(1));
    other.free();
    return collider;
  }
  const setMask = (collider, mask) => collider.setCollisionGroups((collider.collisionGroups() & ~0xffff) | mask);
  const setSensor = (collider) => collider.setSensor(true);
  const ray = new Ray({ x: -9, y: 0 }, { x: 1, y: 0 });
  const cast = (category, mask) => world.castRay(ray, 18, true, undefined, (category << 16) | mask);
  const position = (collider) => collider.translation();
  return play({ ball, hero, setMask, setSensor, cast, step: () => world.step(), position }, job);
}

async function inPhaser() {
  const { phaserPage } = await import("./phaser-page.mjs");
  const { page, close } = await phaserPage();
  page.on("console", (message) => console.error(message.text()));
  if (mode === "probe") await page.addScriptTag({ url: "layers_probe.js" });
  const positions = await page.evaluate(async (job) => {
    const { Matter } = Phaser.Physics.Matter;
    globalThis.layersProbe?.(Matter);
    const [{ scene }, { inMatter }] = [await import("./phaser-game.mjs"), await import("./in-matter.mjs")];
    const Engine = { update: () => scene.matter.world.step(16) };
    return inMatter({ ...Matter, Engine }, job, scene.matter.world.engine);
  }, job);
  await close();
  return positions;
}

async function inNode() {
  const imported = await import(name);
  const engine = imported.default ?? imported;
  await engine.init?.();
  if (mode === "probe") await import("./layers_probe.js").then(() => globalThis.layersProbe(engine));
  return name === "planck" ? inPlanck(engine) : name.includes("rapier") ? inRapier(engine) : inMatter(engine, job);
}

console.log(await (name === "phaser" ? inPhaser() : inNode()));
