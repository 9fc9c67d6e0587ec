import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { linkPackage, repoRoot } from "../../support/files.js";
import { must } from "../../support/process.js";
import { cleanEnv, project } from "../../support/project.js";
import { startRegistry } from "../../support/registry.js";
import { shopProvider, shopSchema } from "../../support/shop-provider.js";

let registry;
beforeAll(async () => void (registry = await startRegistry()));
afterAll(() => registry?.stop());

test("publishes a package that installs and deploys, and refuses a version that is too small", async () => {
  const env = { ...registry.env(cleanEnv()), PATH: shopProvider().PATH };
  const breaking = shopSchema();
  breaking.resources["shop:index:Shelf"].requiredInputs = ["label"];
  const author = project({ "v1.json": JSON.stringify(shopSchema()), "v2.json": JSON.stringify(breaking) }, { env });
  const publish = (...args) => author.run("package", "publish", ...args, "--registry", registry.url);
  const refusal = (words) => ({ code: 1, stderr: expect.stringContaining(words) });

  expect(await publish("v1.json")).toMatchObject({ code: 0, output: "Published @acme/shop@1.0.0.\n" });
  expect(await publish("v1.json")).toMatchObject(refusal("already published"));
  const tooSmall = await publish("v2.json", "--version", "1.1.0");
  expect(tooSmall).toMatchObject(refusal('The input "label" of the resource shop:index:Shelf is now required.'));
  expect(tooSmall.stderr).toContain("Publish it as 2.0.0 or later.");
  expect(await publish("v2.json", "--version", "2.0.0", "--dry-run")).toMatchObject({ code: 0 });
  expect(await publish("v2.json", "--version", "2.0.0-rc.1")).toMatchObject({ code: 0 });
  const { versions, "dist-tags": tags } = await (await fetch(`${registry.url}@acme%2fshop`)).json();
  expect([Object.keys(versions), tags]).toEqual([["1.0.0", "2.0.0-rc.1"], { latest: "1.0.0", next: "2.0.0-rc.1" }]);

  const program = 'import { Shelf } from "@acme/shop/shelf";\nexport const size = new Shelf("a").size;\n';
  const user = project({ "package.json": "{}", "index.ts": program }, { env });
  // This registry has no Purlin, so it is linked, after npm has run: npm would follow the link into our own tree.
  rmSync(join(user.dir, "node_modules"), { recursive: true });
  await must(["npm", "install", "@acme/shop"], { cwd: user.dir, env });
  linkPackage(user.dir, "purlin", repoRoot);
  await user.must("stack", "init", "dev");
  await user.must("up", "--yes", "--skip-preview");
  expect(await user.outputs()).toEqual({ size: 3 });
});

test("says how to sign in when npm has no credentials", async () => {
  const env = { ...registry.env(cleanEnv()), npm_config_userconfig: "none" };
  const author = project({ "s.json": JSON.stringify(shopSchema("other")) }, { env });
  expect(await author.run("package", "publish", "s.json")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("npm login"),
  });
});
