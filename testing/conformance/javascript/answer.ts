import type { Filter, QueryFilter } from "./case_0";
import { cases } from "./cases";

/** Prints a 0 or a 1 for each pair, then for each ray. */
export function answer(
  touch: (a: Filter, b: Filter) => boolean,
  finds: (query: QueryFilter, shape: Filter) => boolean,
): void {
  for (const { shapes, queries } of cases) {
    const pairs = shapes.flatMap((a, position) => shapes.slice(position).map((b) => touch(a, b)));
    const rays = queries.flatMap((query) => shapes.map((shape) => finds(query, shape)));
    console.log([...pairs, ...rays].map(Number).join(""));
  }
}
