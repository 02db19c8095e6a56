// Fixed trials, for the cases that random pairs rarely reach. Each trial has the objects `NAME a` and `NAME b`. This
// prints the name, and whether the two blocked. A trial whose name ends in `Fixed` has followed the advice of `explain`.

const [mode, , name] = process.argv.slice(2);
const say = (trial, blocked) => console.log(trial, blocked);

function inCannon({ Body, Box, Sphere, Vec3, World }) {
  const trials = {
    Massless: { type: Body.DYNAMIC },
    MasslessFixed: { type: Body.DYNAMIC, mass: 1 },
    Lift: { type: Body.KINEMATIC, mass: 5 },
    LiftFixed: { type: Body.DYNAMIC, mass: 5 },
  };
  for (const [trial, options] of Object.entries(trials)) {
    const world = new World();
    const [position, velocity] = [new Vec3(-3, 0, 0), new Vec3(5, 0, 0)];
    const a = new Body({ shape: new Sphere(1), position, velocity, collisionFilterGroup: 4, ...options });
    const b = new Body({ shape: new Box(new Vec3(1, 1, 1)) });
    world.addBody(Object.assign(a, { name: `${trial} a` }));
    world.addBody(Object.assign(b, { name: `${trial} b` }));
    for (let step = 0; step < 90; step++) world.step(1 / 60);
    say(trial, a.position.x < 0);
    console.log("copy", new Body({ ...a }).collisionFilterGroup, Object.keys(a).join());
  }
}

function inRapier({ World, RigidBodyDesc, ColliderDesc }) {
  const triangle = () =>
    ColliderDesc.trimesh(new Float32Array([0, -1, 0, 1, 1, 0, 0, 1, 1]), new Uint32Array([0, 1, 2]));
  const terrain = () => ColliderDesc.heightfield(2, 2, new Float32Array(9), { x: 20, y: 1, z: 20 });
  const cells = Array.from({ length: 64 }, (_, n) => [(n % 8) - 4, -1, Math.floor(n / 8) - 4]).flat();
  const voxels = () => ColliderDesc.voxels(new Int32Array(cells), { x: 1, y: 1, z: 1 });
  const trials = {
    Terrain: [triangle(), terrain()],
    Voxels: [triangle(), voxels()],
    TerrainFixed: [ColliderDesc.ball(1), terrain()],
    VoxelsFixed: [ColliderDesc.ball(1), voxels()],
  };
  for (const [trial, [thing, ground]] of Object.entries(trials)) {
    const world = new World({ x: 0, y: -10, z: 0 });
    const body = RigidBodyDesc.dynamic().setTranslation(0.3, 2, 0.2).setAdditionalMass(1).setUserData(`${trial} a`);
    const a = world.createCollider(thing, world.createRigidBody(body));
    world.createCollider(ground, world.createRigidBody(RigidBodyDesc.fixed().setUserData(`${trial} b`)));
    for (let step = 0; step < 120; step++) world.step();
    say(trial, a.translation().y > -2);
  }
}

function inPlanck({ World, Circle, Box }) {
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  const throwing = Object.defineProperty({}, "label", { get: () => revoked.proxy.text });
  for (const isBullet of [false, true]) {
    const world = new World();
    const shot = world.createDynamicBody({
      position: { x: -5.5, y: 0 },
      linearVelocity: { x: 100, y: 0 },
      userData: throwing,
    });
    shot.createFixture(new Circle(0.05), { density: 1, userData: revoked.proxy });
    shot.setBullet(isBullet);
    world.createDynamicBody().createFixture(new Box(0.05, 2), { density: 1000, userData: Object.create(null) });
    for (let step = 0; step < 10; step++) world.step(1 / 60);
    console.log("fast", isBullet, shot.getPosition().x < 1);
  }
}

function inMatter({ Bodies, Composite, Engine }) {
  const engine = Engine.create();
  const ledge = Bodies.rectangle(0, 100, 200, 20, { isStatic: true, label: Symbol("ledge") });
  const hero = Object.assign(Bodies.rectangle(0, 60, 20, 20), { gameObject: Object.create(null) });
  const frozen = Object.freeze(
    new (class {
      category = 2;
      mask = 1;
      group = 5n;
    })(),
  );
  Composite.add(engine.world, [ledge, hero, Bodies.circle(900, 0, 1, { collisionFilter: frozen })]);
  Object.freeze(Error);
  for (let step = 0; step < 180; step++) {
    ledge.isSensor = step > 60;
    Engine.update(engine, 16);
  }
  console.log("late sensor", hero.position.y < 100);
  const heir = Object.assign(Object.create(hero.collisionFilter), { mask: 0 });
  console.log("copy", heir.mask, JSON.stringify([hero.collisionFilter, structuredClone(hero.collisionFilter)]));
}

const imported = await import(name);
const engine = imported.default ?? imported;
await engine.init?.();
if (mode === "probe") await import("./layers_probe.js").then(() => globalThis.layersProbe(engine));
({ "cannon-es": inCannon, "@dimforge/rapier3d-compat": inRapier, planck: inPlanck, "matter-js": inMatter })[name](
  engine,
);
