import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import * as purlin from "../index.js";
import { simulate } from "./index.js";

function program() {
  const config = new purlin.Config();
  const region = new purlin.Config("aws").get("region");
  return { name: purlin.getProject(), size: config.get("size"), region, login: config.getSecretObject("login") };
}

function shop() {
  const projectDir = scratch();
  writeFiles(projectDir, {
    "Pulumi.yaml": "name: shop\nruntime: nodejs\nconfig:\n  size: { default: small }\n  owner: { type: string }\n",
    "Pulumi.prod.yaml": "config:\n  size: large\n  aws:region: eu\n  login: { user: a, key: { secure: v1:x:y } }\n",
  });
  return projectDir;
}

const PROD = { name: "shop", size: "large", region: "eu", login: { user: "a", key: "secret-placeholder" } };

test.each([
  ["the project's defaults", {}, { name: "shop", size: "small" }],
  ["the stack's file over them", { stack: "prod" }, PROD],
  [
    "the test's own over both",
    { stack: "prod", config: { size: "tiny", "aws:region": undefined } },
    { ...PROD, size: "tiny", region: undefined },
  ],
  ["the same under another name", { stack: "prod", project: "other" }, { ...PROD, name: "other" }],
])("config is %s", async (_name, options, outputs) => {
  expect((await simulate(program, { projectDir: shop(), ...options })).outputs).toEqual(outputs);
});

test("a folder that holds no project is refused", async () => {
  await expect(simulate(program, { projectDir: scratch() })).rejects.toThrow("There is no Pulumi.yaml");
});
