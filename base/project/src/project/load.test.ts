import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { findProject, selectedStack, selectStack } from "./index.js";

function projectWith(content, name = "Pulumi.yaml") {
  const dir = scratch();
  writeFiles(dir, { [name]: content });
  mkdirSync(join(dir, "src"));
  return findProject(join(dir, "src"));
}

const FULL = `name: shop
runtime:
  name: nodejs
  options: { typescript: false }
main: src/app.ts
stackConfigDir: stacks
backend: { url: "s3://state" }
options: { refresh: always }
packages:
  random: random@4.1.0
  time: { source: terraform-provider, parameters: [hashicorp/time, 0.10], checksums: { a: b } }
  gateway: { source: kubernetes, extensions: [crds.yaml] }
plugins:
  providers:
    - { name: lab, version: 1.10, path: bin }
policyPacks: [rules, { path: more, config: more.json }]
config:
  size: small
  ports: { type: array, items: { type: integer }, default: [80] }
  aws:region: eu-west-1
x-team: web
`;

test("every section is read, with paths made absolute and versions as written", () => {
  const project = projectWith(FULL);
  const inside = (name) => join(project.dir, name);
  expect(project).toMatchObject({
    name: "shop",
    runtime: { name: "nodejs", options: { typescript: false } },
    main: "src/app.ts",
    stackConfigDir: inside("stacks"),
    backendUrl: "s3://state",
    alwaysRefresh: true,
    plugins: { providers: [{ name: "lab", version: "1.10", path: inside("bin") }] },
    policyPacks: [{ path: inside("rules") }, { path: inside("more"), config: inside("more.json") }],
  });
  expect(Object.fromEntries(project.packages)).toMatchObject({
    random: { source: "random", version: "4.1.0" },
    gateway: { parameters: ["crds.yaml"] },
    time: { parameters: ["hashicorp/time", "0.10"], extra: { checksums: { a: "b" } } },
  });
  expect([...project.config].map(([key, { fallback }]) => [key, fallback])).toEqual([
    ["shop:size", "small"],
    ["shop:ports", [80]],
    ["aws:region", "eu-west-1"],
  ]);
});

const SHORT = "name: shop\nruntime: nodejs\n";

test.each([
  ["a BOM and CRLF", `\uFEFF${SHORT.replaceAll("\n", "\r\n")}`],
  ["CR alone", SHORT.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\uFEFF${SHORT}`, "utf16le")],
  ["quotes and indentation", `  "name": 'shop'\n  runtime: "nodejs"`],
  ["document markers", `%YAML 1.1\n---\n${SHORT}---\n`],
  ["the extension .yml", SHORT, "Pulumi.yml"],
  ["the extension .json", '{\n\t"name": "shop",\n\t"runtime": "nodejs",\n}', "Pulumi.json"],
])("a project file with %s reads the same", (_name, content, name) => {
  expect(projectWith(content, name)).toMatchObject({ name: "shop", runtime: { name: "nodejs" } });
});

test.each([
  ["", /:1:1: `name` is missing/],
  ["nmae: shop\n", /Did you mean "name" where the file has "nmae"/],
  ["name: ../shop\n", /:1:1: .*not a valid project name/],
  ["name: shop\nruntme: nodejs\n", /:2:1: .*\nDid you mean "runtime"/],
  [`${SHORT}backnd:\n  url: s3://x\n`, /:3:1: .*\nDid you mean "backend"/],
  [`${SHORT}backend: s3://x\n`, /:3:1: `backend` must be a map/],
  [`${SHORT}options:\n  refresh: true\n`, /:4:3: `options.refresh` must be one of: always/],
  [`${SHORT}plugins:\n  providers:\n    - name: lab\n`, /:5:7: `plugins.providers\[0\].path` is missing/],
  [`${SHORT}config:\n  n:\n    type: int\n`, /:5:5: `config.n.type` must be one of/],
  [`${SHORT}config:\n  n:\n    type: integer\n    default: many\n`, /:6:5: .*must be of type integer/],
  [`${SHORT}config:\n  tags:\n    team: web\n`, /:4:3: .*\nPut the map under `value:`/],
  [`${SHORT}config:\n  aws:region:\n    default: x\n`, /:4:3: .*another namespace/],
  [`${SHORT}requiredPulumiVersion: ">=9.0.0"\n`, /:3:1: .*asks for Pulumi >=9.0.0/],
])("the mistake in %j is located", (content, message) => {
  expect(() => projectWith(content)).toThrow(message);
});

test("each backend has its own selected stack", async () => {
  const project = projectWith(SHORT);
  const context = { env: { PULUMI_HOME: scratch() }, cwd: project.dir };
  await selectStack(context, project, "s3://a", "one");
  await selectStack(context, project, "s3://b", "two");
  expect(selectedStack(context, project, "s3://a")).toBe("one");
  await selectStack(context, project, "s3://b", undefined);
  expect(selectedStack(context, project, "s3://b")).toBeUndefined();
});
