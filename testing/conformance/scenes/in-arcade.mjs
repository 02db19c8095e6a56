import { play } from "./play.mjs";

export function inArcade(physics, job) {
  function ball(x, y, filter, label) {
    const sprite =
      label === "Wall" ? physics.add.staticImage(0, 0) : physics.add.image(x * 20, y * 20).setVelocity(9, 4);
    if (filter) sprite.setCollisionCategory(filter[0]).setCollidesWith(filter[1]);
    if (job === "scene") group.push(sprite);
    return sprite.setName(label ?? "");
  }
  const group = [];
  physics.add.collider(group);
  return play(
    {
      ball,
      hero: (x, y, filter) => ball(x, y + 1, undefined, "Feet") && ball(x, y, filter, "Hero"),
      setMask: (sprite, mask) => sprite.setCollidesWith(mask),
      setSensor: () => {},
      step() {
        physics.world.update(0, 1000 / 60 + 0.001);
        physics.world.postUpdate();
      },
      position: (sprite) => [sprite.x, sprite.y],
    },
    job,
  );
}
