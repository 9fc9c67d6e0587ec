import { expect, test } from "vitest";
import { compile, install, resourcePaths, sdkProject, underMocks } from "../../support/generated.js";
import { randomModels } from "../../support/random-schemas.js";

function functionsIn(module: object, seen = new Set()): ((...args) => any)[] {
  return Object.entries(module).flatMap(([name, value]) => {
    if (seen.has(value) || name === "types") return [];
    seen.add(value);
    if (typeof value === "function") return value.__pulumiType ? [] : [value];
    return value?.__esModule ? functionsIn(value, seen) : [];
  });
}

test("random schemas with awkward names and text compile, load and send their exact names", async () => {
  const models = randomModels("nodejs");
  const dir = sdkProject();
  for (const [index, model] of models.entries()) {
    const paths = [...install(dir, `sdk${index}`, model, { version: `1.0.${index}` }).keys()];
    expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
  }
  const entries = models.map((_, index) => `node_modules/sdk${index}/index.d.ts`);
  expect(await compile(dir, entries, { isolatedModules: true })).toBe("");

  const { load, sent, received } = await underMocks(dir, "purlin");
  const argsFor = (properties) => Object.fromEntries(properties.map(({ name }) => [name, `value of ${name}`]));
  for (const [index, model] of models.entries()) {
    const sdk = load(`sdk${index}`);
    for (const [resource, path] of resourcePaths(model)) {
      const Class = path.reduce((parent, name) => parent[name], sdk);
      expect(await sent(Class, argsFor(resource.inputs))).toEqual(argsFor(resource.inputs));
    }
    const everyInput = argsFor(model.functions.flatMap(({ inputs }) => inputs.properties));
    received.clear();
    for (const call of functionsIn(sdk)) {
      const takesObject = /^\(args, opts\) => [^{]*$/.test(String(call));
      const result = takesObject ? call(everyInput) : call(...Array.from({ length: call.length - 1 }, () => "x"));
      await (result instanceof Promise ? result : result.promise());
    }
    for (const { token: name, inputs } of model.functions) {
      expect(Object.keys(received.get(name).inputs).sort()).toEqual(
        inputs.properties.map((input) => input.name).sort(),
      );
    }
  }
});
