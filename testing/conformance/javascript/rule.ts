import { answer } from "./answer";
import { collides, type Filter, hits } from "./case_0";

// The category comes first, whatever the engine calls it.
const category = (filter: Filter): never => Object.values(filter)[0] as never;

answer(
  (rules, a, b) => ({ reported: collides(a, b), pushed: rules.blocks(a, b) }),
  (query, shape) => hits(query, category(shape)),
);
