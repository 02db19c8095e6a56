import loadJolt from "jolt-physics";
import { ballAt, start, withMasks } from "./jolt-world.mjs";
import { answers } from "./plan.mjs";

const Jolt = await loadJolt();
const { jolt, system, bodies } = withMasks(Jolt);
const everything = [new Jolt.BodyFilter(), new Jolt.ShapeFilter()];

function withBalls(layers, filters, look) {
  const balls = filters.map((filter, x) => {
    const settings = ballAt(Jolt, x, 0);
    if (filter) {
      settings.mObjectLayer = filter.objectLayer;
      settings.mIsSensor = layers.isSensor(filter);
    }
    const body = bodies.CreateBody(settings);
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    Jolt.destroy(settings);
    return body;
  });
  const seen = look(balls);
  for (const body of balls) {
    bodies.RemoveBody(body.GetID());
    bodies.DestroyBody(body.GetID());
  }
  return seen;
}

const listener = new Jolt.ContactListenerJS();
listener.OnContactValidate = () => Jolt.ValidateResult_AcceptAllContactsForThisBodyPair;
listener.OnContactRemoved = () => {};
system.SetContactListener(listener);

function contact(layers, first, second) {
  let reported = false;
  const read = (body) => ({ group: body.GetObjectLayer() & 0xffff, mask: body.GetObjectLayer() >>> 16 });
  listener.OnContactAdded = (one, other, _manifold, settings) => {
    const [a, b] = [one, other].map((pointer) => read(Jolt.wrapPointer(pointer, Jolt.Body)));
    if (!layers.blocks(a, b)) Jolt.wrapPointer(settings, Jolt.ContactSettings).mIsSensor = true;
    reported = true;
  };
  listener.OnContactPersisted = listener.OnContactAdded;
  return withBalls(layers, [first, second], ([left]) => {
    jolt.Step(1 / 60, 1);
    jolt.Step(1 / 60, 1);
    return { reported, pushed: left.GetPosition().GetX() < 0 };
  });
}

function filtersOf(query) {
  const broad = new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), query.objectLayer);
  const narrow = new Jolt.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), query.objectLayer);
  return [broad, narrow, ...everything];
}

const [from, way] = [new Jolt.RVec3(-5, 0, 0), new Jolt.Vec3(10, 0, 0)];
const [ray, raySettings] = [new Jolt.RRayCast(from, way), new Jolt.RayCastSettings()];

const finds = (layers, query, shape) =>
  withBalls(layers, [shape], () => {
    const collector = new Jolt.CastRayAnyHitCollisionCollector();
    system.GetNarrowPhaseQuery().CastRay(ray, raySettings, collector, ...filtersOf(query));
    return collector.HadHit();
  });

const stops = (layers, query, shape) =>
  withBalls(layers, [shape], () => {
    const settings = new Jolt.CharacterVirtualSettings();
    settings.mShape = new Jolt.SphereShape(1);
    const walker = new Jolt.CharacterVirtual(settings, from, Jolt.Quat.prototype.sIdentity(), system);
    walker.SetLinearVelocity(way);
    walker.Update(1, new Jolt.Vec3(0, 0, 0), ...filtersOf(query), jolt.GetTempAllocator());
    const isStopped = walker.GetPosition().GetX() < 0;
    Jolt.destroy(walker);
    return isStopped;
  });

/** Whether each two layers meet, in a world that has a table of pairs and no masks. */
function byTable(layers) {
  const filters = layers.layers.map(layers.named);
  const table = new Jolt.ObjectLayerPairFilterTable(filters.length);
  for (const [row, a] of filters.entries()) {
    for (const [column, b] of filters.entries()) if (layers.collides(a, b)) table.EnableCollision(row, column);
  }
  const [settings, broadPhase] = [new Jolt.JoltSettings(), new Jolt.BroadPhaseLayerInterfaceTable(filters.length, 1)];
  settings.mObjectLayerPairFilter = table;
  settings.mBroadPhaseLayerInterface = broadPhase;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    broadPhase,
    1,
    table,
    filters.length,
  );
  const world = start(Jolt, settings);
  const pairs = filters.flatMap((_, row) => [...filters.keys()].slice(row).map((column) => [row, column]));
  const lefts = pairs.map((pair, lane) => {
    const [left] = pair.map((layer, x) => {
      const ball = ballAt(Jolt, x, lane * 5);
      ball.mObjectLayer = layer;
      const body = world.bodies.CreateBody(ball);
      world.bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
      return body;
    });
    return left;
  });
  world.jolt.Step(1 / 60, 1);
  return lefts.map((left) => Number(left.GetPosition().GetX() < 0)).join("");
}

const jobs = {
  "": () => answers(contact, finds, { group: 0, mask: 0 }),
  controller: () => answers(undefined, stops, false),
  table: async () => byTable(await import("./case_0.mjs")),
};
console.log(await jobs[process.argv[2]]());
