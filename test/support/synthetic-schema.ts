const TYPES_PER_RESOURCE = 20;
const SENTENCE = "How this part of the service behaves when it is left as it is, and what changing it does. ";

export interface SyntheticOptions {
  types: number;
  /** With 1, everything is in the root module. */
  modules?: number;
  /** Sentences in each description. */
  prose?: number;
}

/** A schema shaped like a large cloud provider's: each resource has a tree of types of its own, and all share `Tag`. */
export function syntheticSchema({ types: count, modules = 1, prose = 1 }: SyntheticOptions) {
  const description = SENTENCE.repeat(prose);
  const tag = { $ref: "#/types/big:index:Tag" };
  const scalars = { name: { type: "string", description }, size: { type: "integer", description }, tag };
  const types = { "big:index:Tag": { type: "object", properties: { key: { type: "string" } } } };
  const resources = {};
  for (let index = 0; index < count / TYPES_PER_RESOURCE; index++) {
    const token = `big:${modules === 1 ? "index" : `m${index % modules}`}:Thing${index}`;
    const part = (number: number) => ({ $ref: `#/types/${token}Part${number}`, description });
    for (let number = 0; number < TYPES_PER_RESOURCE; number++) {
      const children = [2 * number + 1, 2 * number + 2].filter((child) => child < TYPES_PER_RESOURCE);
      const parts = Object.fromEntries(children.map((child) => [`part${child}`, part(child)]));
      types[`${token}Part${number}`] = { type: "object", description, properties: { ...scalars, ...parts } };
    }
    const properties = { ...scalars, root: part(0) };
    resources[token] = { description, inputProperties: properties, properties };
  }
  return { name: "big", version: "1.0.0", types, resources };
}
