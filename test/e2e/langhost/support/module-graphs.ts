// Random programs of a few modules that import each other in every way, cycles included, and log all that they see.
import fc from "fast-check";

const MODULES = 4;

/** Each is a statement of module `me` about module `other`. `id` is a name that nothing else has. */
type Statement = (names: { me: number; other: number; id: string; from: string }) => string;

const seen = (id: string, expression: string) => `see("${id}", () => ${expression});`;

const STATEMENTS: Statement[] = [
  ({ from }) => `import ${from};`,
  ({ id, other, from }) => `import { fixed${other} as ${id} } from ${from}; ${seen(id, id)}`,
  ({ id, other, from }) => `import { fixed${other} as ${id} } from ${from};`,
  ({ id, other, from }) => `import { hoisted${other} as ${id} } from ${from}; ${seen(id, `${id}()`)}`,
  ({ id, other, from }) => `import { Thing${other} as ${id} } from ${from}; ${seen(id, `new ${id}()`)}`,
  ({ id, other, from }) =>
    `import { count${other} as ${id}, bump${other} as ${id}b } from ${from}; ${seen(id, `[${id}, ${id}b(), ${id}]`)}`,
  ({ id, other, from }) => `import { self${other} as ${id} } from ${from}; later("${id}", () => ${id}());`,
  ({ id, from }) => `import * as ${id} from ${from}; later("${id}", () => Object.keys(${id}));`,
  ({ id, other, from }) => `import * as ${id} from ${from}; ${seen(id, `${id}.count${other}`)}`,
  ({ id, from }) => `import ${id} from ${from}; ${seen(id, `[typeof ${id}, (${id} as any)?.name]`)}`,
  ({ id, other, from }) => `import { Level${other} as ${id} } from ${from}; ${seen(id, `${id}.High`)}`,
  ({ id, other, from }) =>
    `import { Colour${other} as ${id} } from ${from}; enum ${id}e { A = ${id}.Red } ${seen(id, `${id}e`)}`,
  ({ id, other, from }) => `import { Shape${other} as ${id} } from ${from}; export type { ${id} };`,
  ({ id, other, from }) => `import { Shape${other} as ${id} } from ${from}; export { ${id} };`,
  ({ id, other, from }) => `export { Shape${other} as ${id} } from ${from};`,
  ({ id, other, from }) => `export { count${other} as ${id} } from ${from};`,
  ({ id, other, from }) => `export { Level${other} as ${id} } from ${from};`,
  ({ from }) => `export * from ${from};`,
  ({ id, from }) => `export * as ${id} from ${from};`,
  ({ id, other, from }) => `later("${id}", async () => (await import(${from})).fixed${other});`,
  ({ id, other, from }) =>
    `import { Space${other} as ${id}s } from ${from}; import ${id} = ${id}s.inner; ${seen(id, id)}`,
  ({ id, other, from }) =>
    `import { Colour${other} as ${id}c, Shape${other} as ${id}s } from ${from};
    class ${id} { @mark colour!: ${id}c; @mark shape!: ${id}s; @mark size: number = 1; }`,
  ({ id }) =>
    `class ${id}b { set x(_: number) { log("${id} set"); } } class ${id} extends ${id}b { x = 1; y?: number; } ${seen(id, `Object.keys(new ${id}())`)}`,
  ({ id }) => `log(\`${id} require("./m0.js") import "./m1.js";\nexport const a = import("x")\`);`,
  ({ id, me }) => seen(id, `[bump${me}(), this === undefined]`),
];

const AWAITS: Statement = ({ id }) => `log("${id} waits"); await tick(); log("${id} goes on");`;

const DEFAULTS = [
  "export default 7;",
  "export default function () {}",
  "export default function named() {}",
  "export default class {}",
  "export default (() => 1);",
];

const declarations = (me: number) => [
  `export const fixed${me} = "fixed ${me}";`,
  `export let count${me} = 0; export function bump${me}() { return ++count${me}; }`,
  `export function hoisted${me}() { return ${me}; } export function self${me}(this: unknown) { return typeof this; }`,
  `export class Thing${me} { size = ${me}; }`,
  `export const enum Level${me} { Low, High } export enum Colour${me} { Red = "red" }`,
  `export interface Shape${me} {} export namespace Space${me} { export const inner = ${me}; }`,
];

export interface GraphKind {
  /** The extensions that a module may have. */
  extensions: string[];
  awaits?: boolean;
}

/** A graph is its files by name. It starts at `main.ts`. */
export function moduleGraphs({ extensions, awaits }: GraphKind) {
  const statement = fc.record({
    make: fc.constantFrom(...STATEMENTS, ...(awaits ? [AWAITS, AWAITS] : [])),
    distance: fc.integer({ min: 1, max: MODULES - 1 }),
    place: fc.nat(8),
  });
  const module = fc.record({
    extension: fc.constantFrom(...extensions),
    byDefault: fc.constantFrom(...DEFAULTS),
    statements: fc.array(statement, { minLength: 1, maxLength: 5 }),
  });
  return fc.array(module, { minLength: MODULES, maxLength: MODULES }).map((modules) => {
    const specifier = (index: number) => `"./m${index}.${modules[index].extension.replace("t", "j")}"`;
    const files = modules.map(({ extension, byDefault, statements }, me) => {
      const lines = [...declarations(me), byDefault];
      for (const [index, { make, distance, place }] of statements.entries()) {
        const other = (me + distance) % MODULES;
        // Node 20 cannot require an ES module, so there would be nothing to compare with.
        if (extension === "cts" && modules[other].extension !== "cts") continue;
        lines.splice(place, 0, make({ me, other, id: `m${me}s${index}`, from: specifier(other) }));
      }
      return [`m${me}.${extension}`, [`log("m${me} starts");`, ...lines, `log("m${me} ends");`].join("\n")];
    });
    const main = `import * as first from ${specifier(0)}; import ${specifier(1)}; later("main", () => Object.keys(first));`;
    return Object.fromEntries([...files, ["main.ts", main]]) as Record<string, string>;
  });
}
