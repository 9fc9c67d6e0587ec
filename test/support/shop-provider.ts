// A provider plugin for generated SDKs to talk to. With a parameter it serves the package of that name.
import { delimiter, join } from "node:path";
import { linkPackage, repoRoot, scratch, writeFiles } from "./files.js";

export function shopSchema(name = "shop") {
  const text = { type: "string" };
  const shelf = { $ref: `#/resources/${name}:index:Shelf` };
  const method = (outputs: object) => ({ inputs: { properties: { __self__: shelf, word: text } }, outputs });
  return {
    name,
    version: "1.0.0",
    namespace: "acme",
    resources: {
      [`${name}:index:Shelf`]: {
        inputProperties: { label: text, size: { type: "integer", default: 3 } },
        properties: { label: text, size: { type: "integer" } },
        methods: { echo: `${name}:index:Shelf/echo`, echoNow: `${name}:index:Shelf/echoNow` },
      },
    },
    functions: {
      [`${name}:index:Shelf/echo`]: method({ properties: { word: text } }),
      [`${name}:index:Shelf/echoNow`]: method({ ...text, plain: true }),
      [`${name}:index:whoAmI`]: { outputs: text },
    },
  };
}

const PLUGIN = `#!/usr/bin/env node
const shopSchema = ${shopSchema.toString()};
let served = "shop";
const parameterize = async (name) => ({ name: (served = name), version: "1.0.0" });
require("purlin/provider").main(
  {
    version: "1.0.0",
    parameterizeArgs: ([name]) => parameterize(name),
    parameterizeValue: (_name, _version, value) => parameterize(value),
    async getSchema() {
      const parameterization = { baseProvider: { name: "shop", version: "1.0.0" }, parameter: btoa(served) };
      return JSON.stringify({ ...shopSchema(served), ...(served !== "shop" && { parameterization }) });
    },
    create: async (_urn, inputs) => ({ id: "s-1", outs: inputs }),
    invoke: async () => ({ outputs: { name: served } }),
    call: async (_token, { word }) => ({ outputs: { word } }),
  },
  process.argv.slice(2),
);
`;

/** The plugin's path, and a PATH that has it. */
export function shopProvider() {
  const folder = scratch();
  writeFiles(folder, { "pulumi-resource-shop": PLUGIN });
  linkPackage(folder, "purlin", repoRoot);
  return { binary: join(folder, "pulumi-resource-shop"), PATH: folder + delimiter + process.env.PATH };
}
