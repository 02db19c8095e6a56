import { answer } from "./answer";
import { collides, type Filter, hits } from "./case_0";

// The category comes first, whatever the engine calls it.
const category = (filter: Filter): never => Object.values(filter)[0] as never;

answer(collides, (query, shape) => hits(query, category(shape)));
