// Jolt's set-up, which the harness and the probe's scene share.

export function withMasks(Jolt) {
  const settings = new Jolt.JoltSettings();
  const broadPhase = new Jolt.BroadPhaseLayerInterfaceMask(1);
  broadPhase.ConfigureLayer(new Jolt.BroadPhaseLayer(0), 0xffff, 0);
  settings.mObjectLayerPairFilter = new Jolt.ObjectLayerPairFilterMask();
  settings.mBroadPhaseLayerInterface = broadPhase;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterMask(broadPhase);
  return start(Jolt, settings);
}

export function start(Jolt, settings) {
  const jolt = new Jolt.JoltInterface(settings);
  const system = jolt.GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(0, 0, 0));
  return { jolt, system, bodies: system.GetBodyInterface() };
}

/** The settings of a dynamic ball, in the engine's default object layer. */
export function ballAt(Jolt, x, y) {
  const [settings, position] = [new Jolt.BodyCreationSettings(), new Jolt.RVec3(x, y, 0)];
  settings.SetShape(new Jolt.SphereShape(1));
  settings.mPosition = position;
  Jolt.destroy(position);
  return settings;
}
