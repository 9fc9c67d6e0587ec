import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startRegistry } from "../../support/registry.js";
import { author, flagsProvider, FOR_PULUMI, HERE, json, packument, publishAll } from "../../support/releases.js";
import { shopBinaries, SITE_OUTPUTS, SITE_PROGRAM, user } from "../../support/releases.js";

const COMPUTED_PATH = `Buffer.from("${Buffer.from("../data/prefix.txt").toString("hex")}", "hex").toString()`;

let registry;
beforeAll(async () => void (registry = await startRegistry()));
afterAll(() => registry?.stop());

test("a broken overlay, a missing binary and a plugin that does not start leave the registry as it was", async () => {
  const refusal = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });
  const shop = author(registry, { ...shopBinaries(), "overlay/big.ts": "export const size: number = 'big';" });
  const publish = (...flags) => shop.run("package", "publish", "schema.json", "--binaries", "dist", ...flags);
  expect(await publish("--overlay", "overlay")).toMatchObject(refusal(/overlay\/big\.ts:1:14: Type 'string'/));
  shop.write({ "overlay/big.ts": "export const size = 1;\nthrow new Error('Too big to load');" });
  expect(await publish("--overlay", "overlay")).toMatchObject(refusal(/cannot be loaded[^]*Too big to load/));
  rmSync(join(shop.dir, "dist/shop_windows_arm64/pulumi-resource-shop.exe"));
  expect(await publish()).toMatchObject(refusal(/pulumi-resource-shop\.exe for windows-arm64 is missing/));

  // The data file that it reads as it starts is not listed.
  const flags = author(registry, flagsProvider({ files: [] }));
  expect(await flags.run("package", "publish", ".")).toMatchObject(refusal(/prefix\.txt, which would not be in/));
  // Only running the plugin can show a path that is computed.
  flags.write({ "lib/prefix.ts": flags.read("lib/prefix.ts").replace('"../data/prefix.txt"', COMPUTED_PATH) });
  expect(await flags.run("package", "publish", ".")).toMatchObject(refusal(/does not start[^]*prefix\.txt/));
  for (const name of ["@acme/shop", `@acme/shop-${HERE}`, "@acme/flags"]) {
    expect(await packument(registry, name)).toBeUndefined();
  }
});

test("a provider, a component that uses it and a binary provider deploy after an install alone", async () => {
  await publishAll(registry, FOR_PULUMI);
  const site = (await packument(registry, "@acme/site")).versions["1.0.0"];
  expect(site.dependencies["@acme/flags"]).toBe("^1.0.0");
  const shop = (await packument(registry, "@acme/shop")).versions["1.0.0"];
  expect(shop.optionalDependencies).toEqual({ [`@acme/shop-${HERE}`]: "1.0.0", "@acme/shop-win32-arm64": "1.0.0" });
  expect(json([site, shop])).not.toContain("scripts");

  const onPurlin = await user(registry, "npm", "purlin", SITE_PROGRAM);
  const onPulumi = await user(registry, "pnpm", "pulumi", SITE_PROGRAM);
  for (const app of [onPurlin, onPulumi]) {
    await app.install("@acme/site", "@acme/shop");
    expect(await app.up()).toMatchObject({ code: 0 });
    expect(await app.outputs()).toEqual(SITE_OUTPUTS);
  }
  expect(existsSync(join(onPulumi.dir, "node_modules/purlin"))).toBe(false);
  expect(existsSync(join(onPurlin.dir, "node_modules/@acme/shop-win32-arm64"))).toBe(false);
  expect(onPurlin.read("node_modules/@acme/flags/README.md")).toMatch(/^Flags, by Acme\.[^]*node_modules\/\.bin/);
  expect(onPurlin.read("node_modules/@acme/flags/CHANGELOG.md")).toBe("The first release.\n");
  expect(JSON.parse(onPurlin.read("node_modules/@acme/flags/package.json")).author).toBe("Acme");
});
