import { join } from "node:path";
import { bindSpec, diffPackages } from "@purlin/schema";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { inferSchema } from "./infer.js";

function infer(body) {
  const folder = scratch();
  writeFiles(folder, {
    "index.ts": `import { defineProvider, type ResourceDefinition } from "purlin/provider";\n${body}`,
  });
  return inferSchema({ folder, entry: join(folder, "index.ts"), header: { name: "shop" } }).schema;
}

const create = `{ create: () => ({ id: "1", outputs: {} }) }`;

test("tags make a rename a minor release with a valid schema", () => {
  const text = { type: "string" };
  const properties = { name: text, rule: { $ref: "#/types/shop:index:Rule" } };
  const before = {
    name: "shop",
    config: { variables: { area: text }, defaults: ["area"] },
    provider: { inputProperties: { area: text }, requiredInputs: ["area"] },
    types: { "shop:index:Rule": { type: "object", properties: { range: text }, required: ["range"] } },
    resources: {
      "shop:index:Box": { inputProperties: properties, requiredInputs: ["name"], properties, required: ["name"] },
    },
  };
  const after = infer(`
    interface Rule { /** @renamedFrom range */ cidr: string }
    interface Inputs { /** @renamedFrom name */ title: string; rule?: Rule; /** @unordered */ tags?: string[] }
    interface Settings { /** @renamedFrom area */ zone: string }
    /**
     * @renamedFrom Box
     * @savedAs old/Chest
     */
    const Crate: ResourceDefinition<Inputs> = ${create};
    export default defineProvider({ configure: (settings: Settings) => settings, resources: { Crate } });`);
  const crate = after.resources["shop:index:Crate"];
  expect(crate.aliases).toEqual([{ type: "shop:index:Box" }, { type: "shop:old:Chest" }]);
  expect(crate.language).toEqual({ purlin: { neverUpdated: true } });
  expect(crate.inputProperties.name).toEqual({ ...text, deprecationMessage: "Use title." });
  expect(crate.inputProperties.tags.language).toEqual({ purlin: { unordered: true } });
  expect([crate.requiredInputs, crate.required]).toEqual([undefined, ["title", "name"]]);
  const { changes } = diffPackages(bindSpec(before), bindSpec(after));
  expect(changes.filter(({ bump }) => bump === "major")).toEqual([]);
  expect(changes.map(({ message }) => message)).toContain(
    'The input "name" of the resource shop:index:Box was renamed to "title".',
  );
});

test("an earlier name that is in use, and a misplaced tag, are refused", () => {
  const source = `
    interface Inputs { /** @renamedFrom b */ a: string; b: string; /** @unordered */ c: string }
    /** @renamedFrom Box */
    const Crate: ResourceDefinition<Inputs> = ${create};
    const Box: ResourceDefinition<{}> = ${create};
    export default defineProvider({ resources: { Crate, Box } });`;
  expect(() => infer(source)).toThrow(
    /not a list[^]*earlier name b of a is in use[^]*shop:index:Box of Crate is in use/,
  );
});

test("types with no name of their own keep theirs through a rename", () => {
  const release = (resource, resourceTag, property, propertyTag) =>
    infer(`
      interface Inputs {
        /** ${propertyTag} */
        ${property}: { finish: "matt" | "gloss" };
        size?: "small" | "large";
      }
      /** ${resourceTag} */
      const ${resource}: ResourceDefinition<Inputs> = ${create};
      export default defineProvider({ resources: { ${resource} } });`);
  const [before, after] = [
    release("Box", "", "lid", ""),
    release("Crate", "@renamedFrom Box", "top", "@renamedFrom lid"),
  ];
  expect(Object.keys(after.types)).toEqual(Object.keys(before.types));
  expect(diffPackages(bindSpec(before), bindSpec(after)).bump).toBe("minor");
});
