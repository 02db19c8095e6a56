import type { Filter, QueryFilter } from "./case_0";
import { cases } from "./cases";

/** The functions that differ from one case's module to the next. */
export type Rules = (typeof cases)[number]["rules"];

export interface Contact {
  reported: boolean;
  pushed: boolean;
}

const digit = ({ reported, pushed }: Contact): number => (reported ? (pushed ? 1 : 2) : pushed ? 3 : 0);

/** Prints what src/verdict.rs asks. */
export function answer(
  touch: (rules: Rules, a: Filter, b: Filter) => Contact,
  finds: (query: QueryFilter, shape: Filter) => boolean,
  touchUnfiltered?: (rules: Rules, shape: Filter) => Contact,
): void {
  for (const { rules, shapes, queries } of cases) {
    const pairs = shapes.flatMap((a, position) => shapes.slice(position).map((b) => digit(touch(rules, a, b))));
    const rays = queries.flatMap((query) => shapes.map((shape) => finds(query, shape)));
    const unfiltered = touchUnfiltered ? shapes.map((shape) => touchUnfiltered(rules, shape).reported) : [];
    console.log([...pairs, ...rays, ...unfiltered].map(Number).join(""));
  }
}
