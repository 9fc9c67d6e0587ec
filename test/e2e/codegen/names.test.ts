import { selectModules } from "@purlin/codegen";
import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { writeFiles } from "../../support/files.js";
import { compile, mockedSdk, nodejs, resourcePaths } from "../../support/generated.js";

const text = { type: "string" };
const members = (tokens, spec = {}) => Object.fromEntries(tokens.map((token) => [`shop:${token}`, spec]));

test("every enum value gets a legal name of its own", async () => {
  const values = ["3xl", "<=", ">=", "", "a-b", "a_b", "*", "1", "__proto__"].map((value) => ({ value }));
  const types = {
    "shop:index:Size": { ...text, enum: values },
    "shop:a/b:Gain": { type: "number", enum: [{ value: 1.5 }, { value: -1 }] },
  };
  const { sdk, load } = await mockedSdk({ types }, "purlin");
  expect(sdk.Size).toEqual({
    Size_3xl: "3xl",
    LessThanEqual: "<=",
    GreaterThanEqual: ">=",
    Empty: "",
    A_b: "a-b",
    A_b_: "a_b",
    Asterisk: "*",
    One: "1",
    Size_proto_: "__proto__",
  });
  expect(sdk.a.b.Gain).toEqual({ Gain_1_5: 1.5, Gain_1: -1 });
  expect(sdk.types.enums.a.b.Gain).toBe(load("sdk/types/enums/a/b").Gain);
});

test("no file or export overwrites another, even where case is ignored", async () => {
  const names = [
    "Index",
    "Provider",
    "Utilities",
    "Types",
    "Config",
    "DnsZone",
    "DNSZone",
    "Object",
    "Con",
    "Zone",
    "ZoneArgs",
  ];
  const tokens = [
    ...names.map((name) => `index:${name}`),
    "types:A",
    "utilities:A",
    "package:A",
    "a-b:A",
    "a_b:A",
    "index.js:A",
  ];
  const functions = members(["index:zone", "index:getLog", "index:getLogOutput"], {
    outputs: { properties: { text } },
  });
  const spec = { resources: members(tokens), functions, config: { variables: { default: text } } };
  const { sdk, files, dir } = await mockedSdk(spec, "purlin");

  const paths = [...files.keys()].map((path) => path.toLowerCase());
  expect(new Set(paths).size).toBe(paths.length);
  expect(paths).not.toContain("con.js");
  for (const [resource, path] of resourcePaths(bindSpec({ name: "shop", ...spec }))) {
    const { __pulumiType } = path.reduce((parent, name) => parent[name], sdk);
    expect(__pulumiType).toBe(resource.role === "provider" ? "shop" : resource.token);
  }
  expect(sdk.Provider_.__pulumiType).toBe("shop:index:Provider");
  writeFiles(dir, {
    "use.ts": `import * as sdk from "sdk";
      export const all = [new sdk.ZoneArgs("a"), sdk.package.A, sdk.config.default, sdk.getLogOutput_().text];
      export const args: sdk.ZoneArgs_ = {};`,
  });
  expect(await compile(dir, ["use.ts"])).toBe("");
});

test("--only keeps the named modules and what they refer to", () => {
  const door = {
    inputProperties: { frame: { $ref: "#/resources/shop:b:Frame" }, wood: { $ref: "#/types/shop:c:Wood" } },
  };
  const model = bindSpec({
    name: "shop",
    resources: { "shop:a/v1:Door": door, ...members(["b:Frame", "b:Other", "ab:Other"]) },
    types: members(["c:Wood", "c:Metal"], { ...text, enum: [{ value: "x" }] }),
  });
  const files = nodejs.generate(selectModules(model, ["a"], nodejs.names(model)));
  const classes = [...files].filter(([path, code]) => path.endsWith(".js") && code.includes(" = class "));
  expect(classes.map(([path]) => path)).toEqual(["provider.js", "a/v1/door.js", "b/frame.js"]);
  expect(files.get("types/enums/c/index.js").match(/exports\.\w+/g)).toEqual(["exports.Wood"]);
  expect(() => selectModules(model, ["abb"], nodejs.names(model))).toThrow('Did you mean "ab"?');
});

test("the code does not depend on the order of the schema's keys, and leaves overlays out", () => {
  const spec = {
    name: "shop",
    resources: {
      ...members(["a:A", "b:B", "a:a"], { properties: { x: text, y: text } }),
      "shop:c:Chart": { isOverlay: true },
    },
  };
  const reversed = JSON.parse(JSON.stringify(spec), (_key, value) => {
    return typeof value === "object" ? Object.fromEntries(Object.entries(value).reverse()) : value;
  });
  const codeOf = (schema) => [...nodejs.generate(bindSpec(schema))].filter(([path]) => path !== "schema.json");
  expect(codeOf(reversed)).toEqual(codeOf(spec));
  expect(codeOf(spec).join()).not.toContain("Chart");
});
