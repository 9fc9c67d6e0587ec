import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../test/support/files.js";
import { sdkProject } from "../../../test/support/generated.js";
import { must } from "../../../test/support/process.js";
import { genSdk } from "../packages/gen-sdk.js";

const SCHEMA = { name: "shop", version: "1.0.0", resources: { "shop:s3:Bucket": {} } };

async function generate(files: Record<string, string>) {
  const dir = sdkProject();
  writeFiles(dir, { "schema.json": JSON.stringify(SCHEMA), ...files });
  await genSdk({
    source: "schema.json",
    args: [],
    dir,
    env: process.env,
    log() {},
    out: "node_modules",
    overlay: "overlay",
  });
  return dir;
}

test("each file is exported from its module, for `require` and `import` alike", async () => {
  const dir = await generate({
    "package.json": '{ "dependencies": { "left": "^1.2.0" } }',
    "node_modules/left/index.js": 'exports.word = "left";',
    "node_modules/left/index.d.ts": "export const word: string;",
    "overlay/index.ts": 'export { word } from "left";',
    "overlay/s3/mixins.ts": `import * as pulumi from "@pulumi/pulumi";
      import { Bucket } from "./bucket";
      import { size } from "./_sizes";
      declare module "./bucket" { interface Bucket { size(): number } }
      Bucket.prototype.size = () => size;
      export const isResource = Bucket.prototype instanceof pulumi.Resource;`,
    "overlay/s3/_sizes.ts": "export const size = 3;",
    "overlay/s3/mixins.test.ts": "This is passed over.",
    "overlay/extra/deep/names.ts":
      'import * as shop from "../../index";\nexport const name = () => shop.s3.Bucket.name;',
    "user.mjs": `import { word, extra } from "nodejs";
      import * as s3 from "nodejs/s3";
      import { name } from "nodejs/extra/deep";
      import { createRequire } from "node:module";
      const { dependencies } = createRequire(import.meta.url)("nodejs/package.json");
      const found = [word, s3.isResource, s3.Bucket.prototype.size(), s3.size, name(), extra.deep.name(), dependencies];
      console.log(JSON.stringify(found));`,
  });
  const { stdout } = await must([process.execPath, join(dir, "user.mjs")]);
  expect(JSON.parse(stdout)).toEqual(["left", true, 3, null, "Bucket", "Bucket", { left: "^1.2.0" }]);
});

test.each([
  [{ "overlay/s3/Bucket.ts": "" }, "a generated file or folder of this name"],
  [{ "overlay/s3/more.ts": "export class Bucket {}" }, "exports Bucket from s3, which has that name"],
  [{ "overlay/a.ts": "export const a: number = '';" }, "overlay/a.ts:1:14: Type 'string'"],
  [{ "overlay/a.ts": "export {};", "overlay/prod.env": "" }, "looks like a file of environment variables"],
  [{ "overlay/a.ts": 'export * from "left";', "node_modules/left/index.d.ts": "export {};" }, "imports left, which"],
  [{ "overlay/a.js": "" }, "is written in TypeScript"],
  [{}, "must be a folder with TypeScript files"],
])("%j is refused", async (files, words) => {
  await expect(generate(files)).rejects.toThrow(words);
});
