// Fixed trials in Arcade, as in `../trials/main.mjs`. Here the result says whether the game was told of the pair.

export function inArcade(physics) {
  const told = {};
  const sprite = (name) => physics.add.image(100, 100, "__DEFAULT").setName(name);
  function trial(name, setUp) {
    told[name] = false;
    const each = setUp(sprite(`${name} a`), `${name} b`, () => Object.assign(told, { [name]: true }));
    for (let step = 0; step < 300; step++) {
      each?.(step);
      physics.world.update(0, 1000 / 60 + 0.001);
      physics.world.postUpdate();
    }
  }

  trial("Pool", (a, name, tell) => {
    const shot = sprite(name).disableBody();
    physics.add.overlap(a, shot, () => tell() && shot.disableBody());
    return (step) => step === 3 && shot.enableBody(true, 100, 100);
  });
  trial("Tiles", (a, name, tell) => {
    const map = physics.scene.make.tilemap({ data: [[1]], tileWidth: 32, tileHeight: 32 });
    const tiles = map.createLayer(0, map.addTilesetImage("__DEFAULT"), 90, 90).setName(name).getTilesWithin();
    a.setCollidesWith(0);
    return () => physics.world.overlapTiles(a, tiles, tell);
  });
  trial("Misplaced", (a, name, tell) => void physics.add.overlap(a, physics.add.staticGroup().add(sprite(name)), tell));
  trial("MisplacedFixed", (a, name, tell) => {
    const group = physics.add.staticGroup();
    group.create(100, 100, "__DEFAULT").setName(name);
    physics.add.overlap(a, group, tell);
  });
  trial("DisabledFixed", (a, name, tell) => {
    const b = sprite(name);
    physics.add.overlap(a, b, tell);
    physics.world.disable(b);
    return (step) => step === 3 && physics.world.enable(b);
  });
  trial("Empty", (a, name, tell) => sprite(name) && (() => physics.overlap(a, [], tell)));

  // A second call, as on the next level, keeps the lines that `save` has.
  globalThis.layersProbe?.(Phaser);
  const kept = globalThis[Symbol.for("layersProbe")]?.log.some((line) => line.includes("Pool a")) ?? true;
  return [...Object.entries(told), ["kept", kept]].map((entry) => entry.join(" ")).join("\n");
}
