// The game of README.md, for any engine that runs in JavaScript.

export class Hero {}

/**
 * `ball(x, y, [category, mask, group], label)` makes a moving body, or a static one for the label "Wall".
 * `hero` is like it, and adds the feet.
 */
export function play({ ball, hero, setMask, setSensor, cast, step, position }, job) {
  if (job === "crowd") {
    for (let n = 0; n < 1000; n++) ball((n % 32) * 5, Math.floor(n / 32) * 5, [2 << (n % 4), 0xffff, 0]);
    for (let warm = 0; warm < 200; warm++) step();
    const start = performance.now();
    for (let n = 0; n < 500; n++) step();
    return (performance.now() - start) * 2;
  }
  if (job === "many") {
    const letter = (n) => String.fromCharCode(97 + Math.floor(n));
    for (let n = 0; n < 200; n++) {
      ball(n * 5, -5, [1, 1, 0], n < 100 ? `Crate ${n}` : letter(n / 10) + letter(n % 10));
    }
    step();
    for (let n = 0; n < 10000; n++) ball(n * 5, 0, [2 + Math.floor(n / 100), n % 100, 0]);
    return step() && "";
  }
  ball(0, 0, [0x2, 0xffff, 0], "Wall");
  const all = [hero(1, 0, [0x4, 0xa, 0]), ball(-1, 0, [0x8, 0x2, 0], 'sh"ot\n\\ 탄'), ball(2, 0, [0x10, 0, 0])];
  for (let limb = 1; limb <= 200; limb++) all.push(ball(limb * 1.5, 1, [0x20, 0x22, -limb]));
  for (let n = 0; n < 10; n++) {
    if (n === 5) setMask(all[0], 0x2);
    if (n === 6) setSensor(all[1]);
    cast?.(0x40, 0x8);
    step();
  }
  return JSON.stringify(all.map(position));
}
