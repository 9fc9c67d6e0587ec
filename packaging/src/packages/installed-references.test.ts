import { expect, test } from "vitest";
import { repoRoot, scratch, writeFiles } from "../../../test/support/files.js";
import { buildPackage } from "./build.js";
import { loadWithSecretFields } from "./load.js";

const objectOf = (properties) => ({ type: "object", properties });
const BASE = {
  name: "base",
  version: "1.2.0",
  types: {
    "base:index:Plain": objectOf({ size: { type: "integer" } }),
    "base:index:Account": objectOf({ logins: { type: "array", items: { $ref: "#/types/base:index:Login" } } }),
    "base:index:Login": objectOf({ hiddenField: { type: "string", secret: true } }),
  },
};
const PLUGIN = `#!/usr/bin/env node
require(${JSON.stringify(repoRoot)}).provider.main({ schema: ${JSON.stringify(JSON.stringify(BASE))} }, process.argv.slice(2));
`;

test.each([
  ["is asked for the secret fields of its types", "base", "Account", ["base@1.2.0"]],
  ["changes nothing where its types have none", "base", "Plain", []],
  ["is not downloaded", "absent", "Account", []],
])("the plugin of a package that is referred to %s", async (_name, owner, type, references) => {
  const dir = scratch();
  const inputProperties = { it: { $ref: `/${owner}/v1.0.0/schema.json#/types/${owner}:index:${type}` } };
  const schema = { name: "top", resources: { "top:index:Box": { inputProperties } } };
  writeFiles(dir, { "schema.json": JSON.stringify(schema), "pulumi-resource-base": PLUGIN });
  const env = {
    PATH: `${dir}:${process.env.PATH}`,
    PULUMI_HOME: dir,
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
  };
  const logged = [];
  const request = { source: "schema.json", args: [], dir, env, log: (line) => logged.push(line) };
  const loaded = await loadWithSecretFields(request);
  const { files } = await buildPackage(loaded, request, "gen-sdk");
  const marksField = [...files.values()].some(({ content }) => content.includes("hiddenField"));
  expect([loaded.references, marksField, logged]).toEqual([references, references.length > 0, []]);
});
