import { join } from "node:path";
import { TARGETS } from "@purlin/codegen";
import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { writeFiles } from "../../support/files.js";
import { install, sdkProject, underMocks } from "../../support/generated.js";

const shop = (more = {}) => bindSpec({ name: "shop", resources: { "shop:index:Cart": {} }, ...more });

async function manifestOf(more, runtime) {
  return JSON.parse((await TARGETS.nodejs()).generate(shop(more), { runtime }).get("package.json")!);
}

test.each([
  ["1.0.0-dev", "1.4.0", "1.4.0"],
  ["1.0.0-dev", "v1.4.0", "1.4.0"],
  [undefined, "1.4.0", "1.4.0"],
  [undefined, "0.0.0", undefined],
])("a package generated as %s and stamped %s asks for the plugin %s", async (generated, stamped, asked) => {
  const dir = sdkProject();
  const manifest = JSON.parse(install(dir, "sdk", shop(), { version: generated }).get("package.json")!);
  writeFiles(join(dir, "node_modules/sdk"), { "package.json": JSON.stringify({ ...manifest, version: stamped }) });
  const { load, register } = await underMocks(dir, "purlin");
  const { options } = await register((name, opts) => new (load("sdk").Cart)(name, {}, opts));
  expect(options.version).toBe(asked);
  expect(manifest.pulumi).toEqual({ resource: true, name: "shop" });
});

test.each([
  ["dependencies", "^3.230.0", "^3.230.0"],
  ["dependencies", "^3.0.0", "^3.142.0"],
  ["dependencies", "latest", "^3.142.0"],
  ["peerDependencies", ">=3.230.1", ">=3.230.1"],
  ["peerDependencies", "^3.9.0", "^3.142.0"],
])("the published SDK under %s as %s becomes %s there", async (field, given, wanted) => {
  const manifest = await manifestOf(
    { language: { nodejs: { [field]: { "@pulumi/pulumi": given } } } },
    "@pulumi/pulumi",
  );
  const { dependencies, peerDependencies } = manifest;
  expect({ dependencies, peerDependencies }).toEqual({ [field]: { "@pulumi/pulumi": wanted } });
});

const holding = ($ref, providerNameToModuleName) => ({
  resources: { "shop:index:Cart": { properties: { held: { $ref } } } },
  language: { nodejs: { providerNameToModuleName } },
});

test("a reference to purlin/system adds no package", async () => {
  const spec = holding("/system/v0.0.0/schema.json#/resources/system:index:File", { system: "purlin/system" });
  expect(Object.keys((await manifestOf(spec, "purlin")).peerDependencies)).toEqual(["purlin"]);
});

test("the package of a resource that an output can hold is loaded before the first request", async () => {
  const dir = sdkProject();
  const spec = holding("/flags/v1.0.0/schema.json#/resources/flags:index:Flag", { flags: "@acme/flags" });
  install(dir, "sdk", shop(spec));
  install(dir, "@acme/flags", bindSpec({ name: "flags", resources: { "flags:index:Flag": {} } }));
  const { load, pulumi, sent } = await underMocks(dir, "purlin");
  const { Cart } = load("sdk");
  expect(pulumi.runtime.getResourceModule("flags", "index")).toBeUndefined();
  await sent(Cart);
  expect(pulumi.runtime.getResourceModule("flags", "index")).toBeDefined();
});
