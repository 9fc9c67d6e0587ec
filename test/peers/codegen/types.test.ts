import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bindSpec } from "@purlin/schema";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../support/files.js";
import { compile, COMPILERS, install, nodejs, sdkProject } from "../../support/generated.js";
import { must } from "../../support/process.js";
import { cleanEnv } from "../../support/project.js";
import { syntheticSchema } from "../../support/synthetic-schema.js";

const text = { type: "string" };
const ref = (token) => ({ $ref: `#/types/shop:${token}` });
const foreign = (name, path) => ({ $ref: `/${name}/v1.0.0/schema.json#/${path}` });

const mall = bindSpec({
  name: "mall",
  meta: { moduleFormat: "(.*)(?:/[^/]*)" },
  language: { nodejs: { compatibility: "tfbridge20" } },
  types: { "mall:hall/Door:Door": { type: "object", properties: { width: { type: "number" } } } },
  resources: { "mall:hall/unit:Unit": { inputProperties: { door: { $ref: "#/types/mall:hall%2FDoor:Door" } } } },
});

const properties = {
  box: ref("store:Box"),
  wood: ref("store:Wood"),
  codes: { type: "array", items: { oneOf: [text, { type: "integer" }] } },
  next: { $ref: "#/resources/shop:store:Shelf" },
  unit: foreign("mall", "resources/mall:hall%2Funit:Unit"),
  door: foreign("mall", "types/mall:hall%2FDoor:Door"),
  absent: foreign("nowhere", "types/nowhere:index:Thing"),
  file: { $ref: "pulumi.json#/Asset" },
  lost: ref("store:Missing"),
  valueOf: text,
};

const shop = bindSpec({
  name: "shop",
  config: { variables: { region: text } },
  types: {
    "shop:store:Box": {
      type: "object",
      properties: { size: { type: "number" }, inner: ref("store:Box") },
      required: ["size"],
    },
    "shop:store:Wood": { ...text, enum: [{ value: "oak" }] },
  },
  resources: {
    "shop:store:Shelf": {
      inputProperties: { ...properties, count: { type: "integer", plain: true } },
      properties,
      required: ["box", "next"],
      methods: { tidy: "shop:store:Shelf/tidy" },
    },
  },
  functions: {
    "shop:store:Shelf/tidy": {
      inputs: { properties: { __self__: properties.next, how: text } },
      outputs: { properties: { how: text } },
    },
    "shop:store:find": { inputs: { properties: { box: properties.box } }, outputs: { properties, required: ["box"] } },
  },
});

const PROGRAM = `
import * as shop from "shop";
import { Shelf, type ShelfArgs } from "shop/store/shelf";
import { find, Wood } from "shop/store";
import { region } from "shop/config";
import type * as inputs from "shop/types/input";
import * as mall from "@pulumi/mall";

const box: inputs.store.BoxArgs = { size: Promise.resolve(1), inner: { size: 2 } };
const args: ShelfArgs = { box, wood: Wood.Oak, codes: ["a", 1], unit: new mall.hall.Unit("u"), absent: 1 };
const first = new Shelf("a", args);
export const second = new shop.store.Shelf("b", { wood: first.wood, next: first.next, box: { size: first.next.box.size } });
export const how: shop.store.Shelf.TidyArgs = { how: first.tidy().apply((result) => result.how) };
export const found: Promise<shop.types.output.store.Box> = find({ box: { size: 1 } }).then((result) => result.box);
export const size = shop.store.findOutput({ box }).box.size;
export const where: string | undefined = region;
// @ts-expect-error: not in the enum
new Shelf("c", { wood: "ash" });
// @ts-expect-error: a plain input takes no promise
new Shelf("d", { count: Promise.resolve(1) });
// @ts-expect-error: the other package's type is in force
new Shelf("e", { door: { width: "wide" } });
// @ts-expect-error: the plain form takes values only
void find({ box });
`;

function shopProject(runtime) {
  const dir = sdkProject();
  install(dir, "shop", shop, { runtime });
  install(dir, "@pulumi/mall", mall, { runtime });
  writeFiles(dir, { "use.ts": PROGRAM, "use.mts": PROGRAM });
  return dir;
}

test.each([
  ["purlin", "nodenext", COMPILERS.native, { isolatedModules: true, declaration: true }],
  [
    "purlin",
    "bundler",
    COMPILERS.native,
    { module: "esnext", moduleResolution: "bundler", verbatimModuleSyntax: true },
  ],
  ["@pulumi/pulumi", "node10", COMPILERS[5.9], { module: "commonjs", moduleResolution: "node10" }],
])("a program on %s compiles under %s", async (runtime, _name, compiler, options) => {
  expect(await compile(shopProject(runtime), ["use.ts", "use.mts"], options, compiler)).toBe("");
});

test("named imports work in an ES module, from the root and by path", async () => {
  const dir = shopProject("purlin");
  writeFiles(dir, {
    "use.mjs": `import { store, Provider } from "shop";
      import { Shelf, Wood, findOutput } from "shop/store";
      import { Shelf as ByPath } from "shop/store/shelf";
      import { Shelf as ByFile } from "shop/store/shelf.js";
      console.log(store.Shelf === Shelf && Shelf === ByPath && Shelf === ByFile, Provider.name, Wood.Oak, typeof findOutput);`,
  });
  expect((await must([process.execPath, "use.mjs"], { cwd: dir, env: cleanEnv() })).stdout).toBe(
    "true Provider oak function\n",
  );
});

test("a large state inherits the fields that it repeats, and takes exactly its own", async () => {
  const shared = Object.fromEntries(Array.from({ length: 24 }, (_, index) => [`field${index}`, text]));
  const resource = {
    inputProperties: { ...shared, title: text, onlyInput: text },
    requiredInputs: ["title"],
    stateInputs: { properties: { ...shared, title: text, onlyState: text } },
  };
  const dir = sdkProject();
  const files = install(dir, "shop", bindSpec({ name: "shop", resources: { "shop:index:Omit": resource } }));
  expect(files.get("omit.d.ts").match(/field3/g)).toHaveLength(1);
  writeFiles(dir, {
    "use.ts": `import { Omit } from "shop/omit";
      declare const maybe: Promise<string | undefined>;
      Omit.get("a", "id", { field3: maybe, title: maybe, onlyState: "x" });
      Omit.get("a", "id", {});
      // @ts-expect-error
      Omit.get("a", "id", { onlyInput: "x" });
      // @ts-expect-error
      Omit.get("a", "id", { field3: 3 });`,
  });
  expect(await compile(dir, ["use.ts"])).toBe("");
});

describe("a schema with 20,000 types", () => {
  test("in one flat module: a resource's path makes the compiler read under 1% of the declarations", async () => {
    const dir = sdkProject();
    const files = install(dir, "big", bindSpec(syntheticSchema({ types: 20_000 })));
    writeFiles(dir, {
      "use.ts": 'import { Thing7 } from "big/thing7";\nnew Thing7("a", { root: { part1: { size: 1 } } });',
    });
    const listed = (await compile(dir, ["use.ts"], { listFiles: true }, COMPILERS[5.9])).trim().split("\n");
    expect(listed.filter((line) => line.includes("error TS"))).toEqual([]);
    const read = listed.filter((path) => path.startsWith(join(dir, "node_modules/big/")));
    const all = [...files].filter(([path]) => path.endsWith(".d.ts")).map(([, declarations]) => declarations);
    expect(read.length).toBe(2);
    expect(read.map((path) => readFileSync(path, "utf8")).join("").length / all.join("").length).toBeLessThan(0.01);
  });

  test("in one chain generates without deep recursion", () => {
    const link = (index) => ({ type: "object", properties: { next: ref(`index:T${index + 1}`) }, required: ["next"] });
    const types = Object.fromEntries(
      Array.from({ length: 20_000 }, (_, index) => [`shop:index:T${index}`, link(index)]),
    );
    types["shop:index:T20000"] = { type: "object", properties: { key: { ...text, secret: true } } };
    const resources = { "shop:index:Shelf": { inputProperties: { first: ref("index:T0") } } };
    const files = nodejs.generate(bindSpec({ name: "shop", types, resources }));
    expect(files.get("_shapes.js")).toContain('"shop:index:T20000": [{ name: "key", secret: true }]');
  });
});

test("using one resource loads no other, and no other module", async () => {
  const dir = sdkProject();
  install(dir, "big", bindSpec(syntheticSchema({ types: 200, modules: 3 })));
  const script = `require("big").m1.Thing4;
    console.log(Object.keys(require.cache).flatMap((path) => path.split("/big/")[1] ?? []).sort().join(" "));`;
  const { stdout } = await must([process.execPath, "-e", script], { cwd: dir, env: cleanEnv() });
  expect(stdout).toBe("_resources.js index.js m1/index.js m1/thing4.js package.json utilities.js\n");
});
