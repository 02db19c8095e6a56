// Takes the engine's package as a third argument.

import { inMatter } from "./in-matter.mjs";
import { ballAt, withMasks } from "./jolt-world.mjs";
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

function inCannon({ Body, Sphere, Vec3, World, SAPBroadphase }) {
  const world = new World();
  world.broadphase = new SAPBroadphase(world);
  function add(x, y, options) {
    const [position, velocity] = [new Vec3(x, y, 0), new Vec3(1, 0.5, 0)];
    world.addBody(new Body({ mass: 1, shape: new Sphere(1), position, velocity, ...options }));
    return world.bodies.at(-1);
  }
  const filter = (collisionFilterGroup, collisionFilterMask) => ({ collisionFilterGroup, collisionFilterMask });
  const ball = (x, y, bits, userData) =>
    Object.assign(add(x, y, { ...filter(...bits), mass: userData === "Wall" ? 0 : 1 }), { userData });
  const hero = (x, y, bits) => add(x, y + 1, { isTrigger: true }) && ball(x, y, bits, new Hero());
  const setMask = (body, collisionFilterMask) => Object.assign(body, { collisionFilterMask });
  const setSensor = (body) => Object.assign(body, { isTrigger: true });
  const cast = (...bits) => world.raycastClosest(new Vec3(-9, 0, 0), new Vec3(9, 0, 0), filter(...bits));
  return play(
    { ball, hero, setMask, setSensor, cast, step: () => world.step(1 / 60), position: (it) => it.position },
    job,
  );
}

function inJolt(Jolt) {
  const { jolt, bodies } = withMasks(Jolt);
  function ball(x, y, [category, mask], label) {
    const settings = Object.assign(ballAt(Jolt, x, y), {
      mObjectLayer: (mask << 16) | category,
      mAllowSleeping: false,
    });
    if (label === "Wall") settings.mMotionType = Jolt.EMotionType_Static;
    settings.mIsSensor = category === 0;
    const body = bodies.CreateBody(settings);
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    return body;
  }
  const hero = (x, y, bits) => ball(x, y + 1, [0, 0]) && ball(x, y, bits);
  const setMask = (body, mask) => bodies.SetObjectLayer(body.GetID(), (mask << 16) | (body.GetObjectLayer() & 0xffff));
  const cast = (category, mask) =>
    new Jolt.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), (mask << 16) | category);
  const position = (body) => [body.GetPosition().GetX(), body.GetPosition().GetY()];
  return play(
    {
      ball,
      hero,
      setMask,
      setSensor: (body) => body.SetIsSensor(true),
      cast,
      step: () => jolt.Step(1 / 60, 1),
      position,
    },
    job,
  );
}

async function inPhaser() {
  const { phaserPage } = await import("./phaser-page.mjs");
  const { page, close } = await phaserPage();
  page.on("console", (message) => console.error(message.text()));
  if (mode === "probe") await page.addScriptTag({ url: "layers_probe.js" });
  const positions = await page.evaluate(
    async ([job, name]) => {
      if (name === "arcade") {
        globalThis.layersProbe?.(Phaser);
        const [{ scene }, { inArcade }] = [await import("./phaser-game.mjs"), await import("./in-arcade.mjs")];
        return inArcade(scene.physics, job);
      }
      const { Matter } = Phaser.Physics.Matter;
      globalThis.layersProbe?.(Matter);
      const [{ scene }, { inMatter }] = [await import("./phaser-game.mjs"), await import("./in-matter.mjs")];
      const Engine = { update: () => scene.matter.world.step(16) };
      return inMatter({ ...Matter, Engine }, job, scene.matter.world.engine);
    },
    [job, name],
  );
  await close();
  return positions;
}

async function inNode() {
  const imported = await import(name);
  const engine = name === "jolt-physics" ? await imported.default() : (imported.default ?? imported);
  await engine.init?.();
  if (mode === "probe") await import("./layers_probe.js");
  // As a game that calls the probe on each level.
  for (let level = 0; level < 2; level++) globalThis.layersProbe?.(engine);
  const scenes = {
    planck: inPlanck,
    "@dimforge/rapier2d-compat": inRapier,
    "cannon-es": inCannon,
    "jolt-physics": inJolt,
  };
  return (scenes[name] ?? inMatter)(engine, job);
}

console.log(await (["phaser", "arcade"].includes(name) ? inPhaser() : inNode()));
