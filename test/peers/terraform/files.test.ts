// Assets and edited files as the `source` of the real `local` provider.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { terraformStack } from "../../support/terraform-stack.js";
import { providerBinary } from "../../support/terraform.js";

const PROGRAM = `
import * as local from "@pulumi/local";
import * as purlin from "purlin";

new local.File("code", { filename: "out/code.zip", source: new purlin.asset.Bundle("./handler.ts") });
new local.File("asset", { filename: "out/asset.txt", source: new purlin.asset.FileAsset("note.txt") });
new local.File("plain", { filename: "out/plain.txt", source: "note.txt" });
export const read = local.getFileOutput({ filename: new purlin.asset.StringAsset("inline") }).content;
`;

test("edits to a bundle's import, to an asset and to a plain path's file are deployed", async () => {
  const files = {
    "handler.ts": 'export * from "./word";',
    "word.ts": 'export const word = "first";',
    "note.txt": "one",
  };
  const stack = await terraformStack({ "index.ts": PROGRAM, ...files });
  const deployed = () => {
    const code = Buffer.from(unzipSync(readFileSync(join(stack.dir, "out/code.zip")))["index.js"]).toString();
    return [/first|second/.exec(code)?.[0], stack.read("out/asset.txt"), stack.read("out/plain.txt")];
  };
  await stack.add(await providerBinary("local"));
  await stack.up();
  expect([deployed(), await stack.outputs()]).toEqual([["first", "one", "one"], { read: "inline" }]);

  stack.write({ "word.ts": 'export const word = "second";', "note.txt": "two" });
  expect(await stack.planned()).toEqual({ code: "replace", asset: "replace", plain: "replace" });
  await stack.must("up", "--yes");
  expect(deployed()).toEqual(["second", "two", "two"]);
  await stack.expectNoChanges();
  expect(existsSync(join(stack.dir, ".pulumi"))).toBe(false);
});
