import { play } from "./play.mjs";

/** Also run in a browser, on Phaser's own copy of the engine. */
export function inMatter({ Bodies, Body, Composite, Engine }, job, engine = Engine.create()) {
  function add(body, [category, mask, group]) {
    Object.assign(body.collisionFilter, { category, mask, group });
    Composite.add(engine.world, body);
    return body;
  }
  const circle = (x, y, options) => Bodies.circle(x * 20, y * 20, 20, options);
  return play(
    {
      ball: (x, y, filter, label) => add(circle(x, y, label ? { label, isStatic: label === "Wall" } : {}), filter),
      hero(x, y, filter) {
        const parts = [circle(x, y, {}), circle(x, y + 1, { isSensor: true })];
        return add(Body.create({ parts, label: "Hero" }), filter);
      },
      setMask: (body, mask) => Object.assign(body.collisionFilter, { mask }),
      setSensor: (body) => Body.set(body, "isSensor", true),
      step: () => Engine.update(engine, 16),
      position: (body) => [body.position.x, body.position.y],
    },
    job,
  );
}
