import { existsSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { project, publishedSdk } from "../../support/project.js";
import { shopProvider, shopSchema } from "../../support/shop-provider.js";

const withInput = (input) => {
  const schema = shopSchema();
  schema.resources["shop:index:Shelf"].inputProperties.wood = input;
  return JSON.stringify(schema, undefined, 2);
};

test("gen-sdk gives one package from a file, gzipped YAML and a provider, and --check notices a change", async () => {
  const { binary } = shopProvider();
  const app = project({
    "my schema.json": JSON.stringify(shopSchema()),
    "s.yaml.gz": gzipSync(stringify(shopSchema())),
  });
  await app.must("package", "gen-sdk", "my schema.json", "--out", "out");
  await app.must("package", "gen-sdk", "s.yaml.gz", "--out", "out", "--check");
  await app.must("package", "gen-sdk", binary, "--out", "out", "--check");
  expect(JSON.parse(app.read("out/nodejs/package.json"))).toMatchObject({ name: "@acme/shop", version: "1.0.0" });
  expect(JSON.parse((await app.must("package", "get-schema", "s.yaml.gz")).stdout)).toEqual(shopSchema());

  const stale = await app.run("package", "gen-sdk", "my schema.json", "--out", "out", "--check", "--format");
  expect(stale).toMatchObject({ code: 1, stderr: expect.stringContaining("shelf.d.ts is missing or differs") });
});

test("a dangling reference fails `schema check` and only warns in gen-sdk, which refuses other mistakes", async () => {
  const app = project({
    "a.json": withInput({ $ref: "#/types/shop:index:Missing" }),
    "b.json": withInput({ type: "int" }),
  });
  const checked = await app.run("schema", "check", "a.json", "--json");
  expect(checked.code).toBe(1);
  expect(JSON.parse(checked.stdout).diagnostics).toMatchObject([
    {
      code: "schema/dangling-ref",
      file: "a.json",
      line: 16,
      pointer: "/resources/shop:index:Shelf/inputProperties/wood/$ref",
    },
  ]);
  expect((await app.must("package", "gen-sdk", "a.json", "--out", "a")).stderr).toContain("shop:index:Missing");

  const refused = await app.run("package", "gen-sdk", "b.json", "--out", "b");
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("b.json:16:11: error schema/invalid-type"),
  });
  expect(existsSync(join(app.dir, "b"))).toBe(false);

  app.write({ "old.json": JSON.stringify(shopSchema()) });
  const diff = await app.must("schema", "diff", "a.json", "old.json", "--json");
  expect(JSON.parse(diff.stdout)).toMatchObject({ bump: "major", changes: [{ kind: "removed" }] });
});

const PROGRAM = `import * as shop from "@acme/shop";
import * as kiosk from "@acme/kiosk";
const [shelf, stand] = [new shop.Shelf("a", { label: "tea" }), new kiosk.Shelf("b", { size: 0 })];
export const sizes = [shelf.size, stand.size];
export const echoes = [shelf.echo({ word: "a" }).word, stand.echoNow({ word: "b" })];
export const names = [shop.whoAmI(), kiosk.whoAmIOutput()];
`;

test.each(["purlin", "@pulumi/pulumi"])(
  "added packages, one parameterized, deploy on %s with no installer",
  async (runtime) => {
    const { PATH } = shopProvider();
    const isPublished = runtime !== "purlin";
    const settings = `name: proj # kept\nruntime:\n  name: nodejs\n  options: { sdk: ${isPublished ? "pulumi" : "purlin"} }\n`;
    const files = { "Pulumi.yaml": settings, "schemas/shop.json": JSON.stringify(shopSchema()), "index.ts": PROGRAM };
    const app = project(files, { env: { PATH }, pulumiSdk: isPublished ? publishedSdk : undefined });
    await app.must("package", "add", "shop.json", "--cwd", "schemas");
    await app.must("package", "add", "shop", "kiosk");
    expect(app.read("Pulumi.yaml")).toContain(
      `${settings}packages:\n  shop: ./schemas/shop.json\n  kiosk:\n    source: shop\n`,
    );
    expect(JSON.parse(app.read("package.json")).dependencies).toEqual({
      "@acme/shop": "file:sdks/shop",
      "@acme/kiosk": "file:sdks/kiosk",
    });
    expect(readlinkSync(join(app.dir, "node_modules/@acme/shop"))).toBe("../../sdks/shop");
    expect(app.read("sdks/shop/shelf.js")).toContain(`require("${runtime}")`);

    await app.must("stack", "init", "dev");
    await app.must("up", "--yes", "--skip-preview");
    expect(await app.outputs()).toEqual({ sizes: [3, 0], echoes: ["a", "b"], names: ["shop", "kiosk"] });
  },
);

test("a new clone gets its packages back, with the flags that they were added with", async () => {
  const { restorePackages } = await import("../../../packaging/src/added/index.js");
  const schema = { name: "shop", resources: { "shop:a:A": {}, "shop:b:B": {} } };
  const app = project({ "shop.json": JSON.stringify(schema) });
  await app.must("package", "add", "shop.json", "--only", "a", "--version", "2.0.0");
  const before = readdirSync(join(app.dir, "sdks/shop"));
  for (const folder of ["sdks", "node_modules"]) rmSync(join(app.dir, folder), { recursive: true });
  expect(await restorePackages({ dir: app.dir, env: app.env, log: () => {} })).toMatchObject([{ version: "2.0.0" }]);
  expect(readdirSync(join(app.dir, "node_modules/@pulumi/shop"))).toEqual(before);
  expect(before).not.toContain("b");
});
