import fc from "fast-check";
import { expect, test } from "vitest";
import { transform } from "./transform.js";

/** Runs a module, and lists its imports and its calls of `log` in the order that they happen. */
function trace(source: string, hoistImports = false) {
  const compilerOptions = { experimentalDecorators: true };
  const { code } = transform(source, "index.ts", { loader: "ts", hoistImports, compilerOptions });
  const events: string[] = [];
  const log = (event: string) => void events.push(event);
  const module = { exports: {} };
  // oxlint-disable-next-line typescript/no-implied-eval
  const body = new Function("log", code)(log)(module.exports, undefined, module)();
  for (let step = body.next(); !step.done; step = body.next({ log })) log(`import ${step.value}`);
  return events;
}

const STATEMENTS: ((id: string) => [source: string, events: string[]])[] = [
  (id) => [`log("${id}");`, [id]],
  (id) => [`import { log as ${id} } from "${id}"; ${id}("${id}");`, [`import ${id}`, id]],
  (id) => [`import * as ${id} from "${id}";\n${id}.log(\n"${id}"\n);`, [`import ${id}`, id]],
  (id) => [`import "${id}";`, [`import ${id}`]],
  (id) => [`export * from "${id}";`, [`import ${id}`]],
  (id) => [`export { log as ${id} } from "${id}";`, [`import ${id}`]],
  (id) => [`import type { T${id} } from "${id}"; interface I${id} {}`, []],
  (id) => [`export const ${id} = \`\nvar import_a = require("a");\n\${log("${id}")}\n\`;`, [id]],
  (id) => [`@((_: unknown) => log("${id}"))\nexport class C${id} {\nsize = 1;\n}`, [id]],
  (id) => [`enum E${id} { a }\nnamespace N${id} {\nlog("${id}");\n}`, [id]],
  (id) => [`(() => {\nlog("${id}");\n})();`, [id]],
  (id) => [`if (!log) throw 1;\nelse log("${id}"); // note\n`, [id]],
];

test("in CommonJS every import runs where it stands", () => {
  const programs = fc.array(fc.tuple(fc.constantFrom(...STATEMENTS), fc.constantFrom("\n", " ")), { maxLength: 8 });
  const property = fc.property(programs, (chosen) => {
    const parts = chosen.map(([statement], index) => statement(`s${index}`));
    const source = parts.map(([text], index) => text + chosen[index][1]).join("");
    expect(trace(source), source).toEqual(parts.flatMap(([, events]) => events));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("in an ES module imports run first", () => {
  expect(trace('log("code"); import "a";', true)).toEqual(["import a", "code"]);
});

test("a top-level `using` keeps its imports in reach", () => {
  expect(trace('using a = null; import { log as b } from "b"; b("used");')).toEqual(["import b", "used"]);
});
