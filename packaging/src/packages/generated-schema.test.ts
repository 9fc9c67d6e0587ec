import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { compareSchemas } from "./compare.js";
import { describePackage } from "./reference-docs.js";

const schema = (version) => JSON.stringify({ name: "shop", version, resources: { "shop:index:Box": {} } });

function project() {
  const dir = scratch();
  writeFiles(dir, {
    "next.json": schema("1.1.0"),
    "node_modules/@acme/shop/package.json": '{ "name": "@acme/shop" }',
    "node_modules/@acme/shop/_resources.js": "",
    "node_modules/@acme/shop/schema.json": schema("1.0.0"),
    "node_modules/@acme/bare/package.json": '{ "name": "@acme/bare" }',
  });
  return { dir, env: {}, log() {} };
}

test("an installed package is described by its name", async () => {
  const describe = (source) => describePackage({ ...project(), source, args: [] }, "Box");
  expect(await describe("@acme/shop")).toContain("shop:index:Box");
  await expect(describe("@acme/bare")).rejects.toThrow("carries no valid schema.json");
});

test("changes belong to no version until it is raised", async () => {
  expect((await compareSchemas("@acme/shop", "@acme/shop", project())).version).toBeUndefined();
  expect((await compareSchemas("@acme/shop", "next.json", project())).version).toBe("1.1.0");
});
