import { answers } from "./plan.mjs";

const contact = (layers, a, b) => ({ reported: layers.collides(a, b), pushed: layers.blocks(a, b) });
// The category comes first, whatever the engine calls it.
console.log(await answers(contact, (layers, query, shape) => layers.hits(query, Object.values(shape)[0])));
