import { join } from "node:path";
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

test("the schema says whether a resource updates, and how many steps upgrade its state", () => {
  const { resources } = infer(`
    type Definition = ResourceDefinition<{ text: string }>;
    const create = () => ({ id: "1", outputs: {} });
    const upgrades = [{}, {}];
    const Listed: Definition = { create, update() {}, upgrades: [{}] };
    const Named: Definition = { create, upgrades };
    const Spread: Definition = { create, upgrades: [...upgrades] };
    const make = (): Definition => Listed;
    export default defineProvider({ resources: { Listed, Named, Spread, Made: make() } });`);
  expect(["Listed", "Named", "Spread", "Made"].map((name) => resources[`shop:index:${name}`].language.purlin)).toEqual([
    { neverUpdated: false, upgrades: 1 },
    { neverUpdated: true, upgrades: 2 },
    { neverUpdated: true, upgrades: "unknown" },
    { upgrades: "unknown" },
  ]);
});

test("a comment of several lines counts where it starts on the line of earlier code", () => {
  const { resources } = infer(`
    const Box: ResourceDefinition<{ /** The key.
      * @secret */ key: string; /**
      * @savedAs name
      */
      title: string }> = ${create};
    export default defineProvider({ resources: { Box } });`);
  expect(resources["shop:index:Box"].inputProperties).toMatchObject({
    key: { description: "The key.", secret: true },
    title: { language: { purlin: { savedAs: ["name"] } } },
  });
});
