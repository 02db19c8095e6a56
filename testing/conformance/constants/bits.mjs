export const WALL = 1 << 2;
export const TOP = 1 << 31;
export const Cat = Object.freeze({ WALL, hero: 2 ** 4, deep: { ALL: -1 >>> 8 } });
export const MASK = {};
MASK.WALL = Cat.hero | WALL;
