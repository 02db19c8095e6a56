// Answers what src/verdict.rs asks of the generated JavaScript modules, in Node or in a browser.

const digit = ({ reported, pushed }) => (reported ? (pushed ? 1 : 2) : pushed ? 3 : 0);

function planned(layers, { name, group, instance }) {
  const filter = layers.named(name);
  return group ? layers.withGroup(filter, layers.instance(layers.group[group.toUpperCase()], instance)) : filter;
}

/** `unfiltered` is `true`, or for an engine with no default layer, the filter that such a shape should have. */
export async function answers(contact, finds, unfiltered) {
  const { default: plan } = await import("./plan.json", { with: { type: "json" } });
  let printed = "";
  for (const each of plan) {
    const layers = await import(`./${each.module}.mjs`);
    const shapes = each.shapes.map((shape) => planned(layers, shape));
    const queries = each.queries.map((name) => layers.query[name.toUpperCase()]);
    const withLater = (a, position) => shapes.slice(position).map((b) => digit(contact(layers, a, b)));
    const pairs = contact ? shapes.flatMap(withLater) : [];
    const rays = queries.flatMap((query) => shapes.map((shape) => finds(layers, query, shape)));
    const beside = (shape) =>
      contact(layers, undefined, shape).reported === (unfiltered === true || layers.collides(unfiltered, shape));
    printed += [...pairs, ...rays, ...(unfiltered ? shapes.map(beside) : [])].map(Number).join("");
  }
  return printed;
}
