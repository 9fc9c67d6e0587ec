import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bindSpec } from "@purlin/schema";
import { beforeAll, describe, expect, test } from "vitest";
import { repoRoot, scratch, writeFiles } from "../../../test/support/files.js";
import { inferSchema, type InferenceRequest } from "./infer.js";

// Starting the compiler is the slow part, so one provider holds all the rows of a table.
function infer(files: Record<string, string>, more: Partial<InferenceRequest> = {}) {
  const folder = join(scratch(), "my provider");
  writeFiles(folder, files);
  return inferSchema({ folder, entry: join(folder, "index.ts"), header: { name: "shop" }, ...more });
}

const PRELUDE = `import * as pulumi from "purlin";
import { defineProvider, type CreateRequest, type ResourceDefinition } from "purlin/provider";`;
const ref = (name: string) => ({ $ref: `#/types/shop:index:${name}` });
const [text, number, any] = [{ type: "string" }, { type: "number" }, { $ref: "pulumi.json#/Any" }];

describe("a provider", () => {
  const inputs: [string, object][] = [
    ["flag?: boolean", { type: "boolean" }],
    ["nullable: string | null", text],
    ["branded: string & { brand: 1 }", text],
    ["template: `v${number}`", text],
    ['open: "a" | (string & {})', text],
    ['constant: "v1"', { ...text, const: "v1" }],
    ["list: readonly number[]", { type: "array", items: number }],
    ["map: Record<string, string[]>", { type: "object", additionalProperties: { type: "array", items: text } }],
    ["anything: unknown", any],
    ["tier?: Tier", ref("Tier")],
    ["size: Size", ref("Size")],
    ['inline: "x" | "y"', ref("BoxInline")],
    ["tree?: Tree", ref("Tree")],
    ["nested: { a: string }", ref("BoxNested")],
    ["page: Page<Tree>", ref("PageTree")],
    ['picked: Pick<Tree, "label">', ref("BoxPicked")],
    ["either: string | Tree", { oneOf: [text, ref("Tree")] }],
    [
      'rule: { kind: "allow"; cidr: string } | { kind: "deny-all" }',
      {
        oneOf: [ref("BoxRuleAllow"), ref("BoxRuleDenyAll")],
        discriminator: {
          propertyName: "kind",
          mapping: { allow: ref("BoxRuleAllow").$ref, "deny-all": ref("BoxRuleDenyAll").$ref },
        },
      },
    ],
    ["asset: pulumi.asset.Asset", { $ref: "pulumi.json#/Asset" }],
    ["archive: pulumi.asset.FileArchive", { $ref: "pulumi.json#/Archive" }],
    ['"max-age": number', number],
    [
      "/** Ports.\r\n * @integer */ ports: number[]",
      { type: "array", items: { type: "integer" }, description: "Ports." },
    ],
    [
      "/** A {@link Tree}.\n * @remarks Slow.\n * @see https://example.com/a\n * @see {@link https://example.com/b | More}\n * @example\n * grow(1);\n */ told: string",
      {
        ...text,
        description:
          "A `Tree`.\n\nSlow.\n\nSee https://example.com/a\n\nSee [More](https://example.com/b)\n\n## Example Usage\n\n```typescript\ngrow(1);\n```",
      },
    ],
    ["limit: { unit: string;\n/** @default 5 */\nmost: number }", ref("BoxLimit")],
    ["/** @default 0 */ zero: number", { ...number, default: 0 }],
    ["/** @secret @replaceOnChanges */ key: string", { ...text, secret: true, willReplaceOnChanges: true }],
    ["/** @env A B */ region: string", { ...text, defaultInfo: { environment: ["A", "B"] } }],
    ["/** @deprecated Use tier. */ old?: string", { ...text, deprecationMessage: "Use tier." }],
  ];
  let schema: any;
  beforeAll(() => {
    schema = infer({
      "tsconfig.json":
        '\uFEFF{ /* loose */ "compilerOptions": { "strict": false, "paths": { "@lib/*": ["./lib/*"] } } }',
      "node_modules/@pulumi/dns/package.json": '{ "version": "2.1.0", "pulumi": { "resource": true } }',
      "node_modules/@pulumi/dns/index.js": "Record.__pulumiType = 'dns:index/record:Record';",
      "node_modules/@pulumi/dns/index.d.ts": `import * as pulumi from "@pulumi/pulumi";
        export declare class Record extends pulumi.CustomResource {}`,
      "lib/types.ts": `/** How hot. */ export type Tier = "hot" | "cold";
        export enum Size { /** Tiny. */ Small = 1, Large = 2 }
        export interface Tree { label: string; children?: Tree[] }
        export interface Page<T> { items: T[] }`,
      "index.ts": `${PRELUDE}
        import type { Page, Size, Tier, Tree } from "@lib/types";
        interface Inputs {\n${inputs.map(([member]) => `${member};\n`).join("")} /** @internal */ hidden?: Date; }
        /** A box. */
        declare const Box: ResourceDefinition<Inputs, { id: string; url: string; flag: boolean; __private: Date }>;
        /** A zone. */
        class Zone { async create({ inputs }: CreateRequest<{ name: string }>) { return { id: "1", outputs: { serial: 1 } }; } }
        class Part extends pulumi.ComponentResource { constructor(name: string) { super("shop:index:Part", name); } }
        class Site extends pulumi.ComponentResource {
          url!: pulumi.Output<string>; up!: pulumi.Output<boolean>; note!: pulumi.Output<string | undefined>;
          tree!: pulumi.Output<Tree>; part!: Part; record?: import("@pulumi/dns").Record; private secretive = new Date(); #hidden = new Date();
          constructor(name: string, args: { count: number; tier?: pulumi.Input<Tier>; on: pulumi.Input<boolean>; tags: pulumi.Input<pulumi.Input<string>[]>; tree: Tree }) {
            super("shop:index:Site", name);
          }
          async ping(args: { path: pulumi.Input<string> }) { return { status: pulumi.output(200) }; }
          protected helper(a: Date, b: Date) {}
        }
        export default defineProvider({
          resources: { Box, "dns/Zone": Zone },
          functions: { names: async () => ["a"], nothing(args: { a?: string }) {}, find: async (): Promise<{ a: string } | undefined> => undefined },
          components: { Site, Part },
        });`,
    })!.schema;
  });

  test("lets users leave out a nested property that has a default, which always comes back", () => {
    expect(schema.types["shop:index:BoxLimit"]).toMatchObject({
      required: ["unit"],
      language: { nodejs: { requiredOutputs: ["unit", "most"] } },
    });
  });

  test.each(inputs)("has the input %s", (member, expected) => {
    const name = /([\w-]+)"?\??:/.exec(member.replace(/\/\*[^]*\*\//, ""))![1];
    expect(schema.resources["shop:index:Box"].inputProperties[name]).toEqual(expected);
  });

  test("is valid, and tells what users may leave out from what they always get", () => {
    expect(bindSpec(schema).resources).toHaveLength(4);
    const { description, inputProperties, requiredInputs, properties, required } = schema.resources["shop:index:Box"];
    const without = (all: object, some: string[]) => Object.keys(all).filter((name) => !some.includes(name));
    expect(description).toBe("A box.");
    expect(without(inputProperties, requiredInputs)).toEqual([
      "flag",
      "nullable",
      "tier",
      "tree",
      "zero",
      "region",
      "old",
    ]);
    expect(without(properties, required)).toEqual(["nullable", "tier", "tree", "old"]);
    expect(without(properties, Object.keys(inputProperties))).toEqual(["url"]);
  });

  test("has named types with their comments", () => {
    expect(schema.types).toMatchObject({
      "shop:index:Tier": { description: "How hot.", enum: [{ value: "cold" }, { value: "hot" }] },
      "shop:index:Size": {
        type: "integer",
        enum: [{ name: "Small", value: 1, description: "Tiny." }, { name: "Large" }],
      },
      "shop:index:Tree": { properties: { children: { items: ref("Tree") } }, required: ["label"] },
    });
  });

  test("has a class in a module, and functions with one value or none", () => {
    expect(schema.resources["shop:dns:Zone"]).toMatchObject({
      description: "A zone.",
      properties: { name: text, serial: number },
    });
    expect(schema.functions["shop:index:names"]).toEqual({ outputs: { type: "array", items: text } });
    expect(schema.functions["shop:index:find"]).toEqual({ outputs: { type: "object", properties: { a: text } } });
    expect(schema.functions["shop:index:nothing"]).toEqual({ inputs: { properties: { a: text } } });
  });

  test("has a component with plain and Input arguments, public outputs and methods", () => {
    expect(schema.resources["shop:index:Site"]).toEqual({
      isComponent: true,
      inputProperties: {
        count: { ...number, plain: true },
        tier: ref("Tier"),
        on: { type: "boolean" },
        tags: { type: "array", items: text },
        tree: { ...ref("TreeInput"), plain: true },
      },
      requiredInputs: ["count", "on", "tags", "tree"],
      properties: {
        url: text,
        up: { type: "boolean" },
        note: text,
        tree: ref("Tree"),
        part: { $ref: "#/resources/shop:index:Part" },
        record: { $ref: "/dns/v2.1.0/schema.json#/resources/dns:index%2Frecord:Record" },
      },
      required: ["url", "up", "tree", "part"],
      methods: { ping: "shop:index:Site/ping" },
    });
    expect(schema.functions["shop:index:Site/ping"].outputs.properties).toEqual({ status: number });
  });
});

test("every mistake is reported in one run, at its line", () => {
  const rows: [string, string?][] = [
    ["interface Endless<T> { a: Endless<T[]>; b: Endless<T[][]> }", "\n.*nested more than 40"],
    ["interface Inputs {"],
    ["when: Date;", "Date cannot be expressed.*\n.*ISO 8601"],
    ["byName: Map<string, string>;", "\n.*Use Record"],
    ["pair: [string, number];", "\n.*Use an array or an object"],
    ["big: bigint[];", "bigint cannot be expressed"],
    ["callback: () => void;", "cannot be expressed"],
    ["lazy: pulumi.Input<string>;", "\n.*Only components"],
    ["missing: NotImported;", "\n.*cannot be found"],
    ["mixed: { a: string; [key: string]: string };", "\n.*not both"],
    ["/** @secrett */ key: string;", "\n.*Did you mean @secret"],
    ["/** @default five */ count: number;", "default five does not fit"],
    ["/** @integer */ label: string;", "not a number"],
    ["token: string; // @secret", "no effect"],
    ["endless: Endless<string>; }"],
    ["declare const Box: ResourceDefinition<Inputs>, Named: ResourceDefinition<{ id: string }>;"],
    [
      'class Site extends pulumi.ComponentResource { constructor(name: string) { super("other:index:Site", name); }',
      '\n.*its type is "shop:index:Site"',
    ],
    ["two(a: string, b: string) {} }", "one object of arguments"],
    ["export default defineProvider({ components: { Site }, resources: { Box,"],
    ["Named,", "input named id"],
    ['Untyped: { create: (request: any) => ({ id: "", outputs: {} }) },', "typed inputs"],
    ["}, functions: {"],
    ['"bad name": (args: {}) => {},', "not a valid name"],
    ["positional: (name: string) => name,", "not an object type"],
    ["maybe: (): string | undefined => undefined,", "may be absent"],
    ["} });"],
  ];
  const source = [PRELUDE, ...rows.map(([line]) => line)].join("\n");
  let message = "";
  try {
    infer({ "index.ts": source });
  } catch (error) {
    message = (error as Error).message;
  }
  for (const [index, [, problem]] of rows.entries()) {
    if (problem) expect(message).toMatch(new RegExp(`index\\.ts:${index + 3}:\\d+: .*${problem}`));
  }
});

test("a syntax error is located", () => {
  expect(() => infer({ "index.ts": "\nexport default {" })).toThrow(/index\.ts:2:17: '}' expected/);
});

test("the provider in the manual compiles and has every member", () => {
  const manual = readFileSync(join(repoRoot, "docs/writing-providers.md"), "utf8");
  const files = Object.fromEntries(
    [...manual.matchAll(/```ts\n\/\/ (.+)\n([^]*?)```/g)].map(([, name, code]) => [name, code]),
  );
  const { resources, functions } = infer(files, { header: { name: "tickets" }, typeCheck: true })!.schema;
  expect(Object.keys({ ...resources, ...functions }).map((token) => token.replace("tickets:", ""))).toEqual([
    "index:Ticket",
    "admin:Queue",
    "index:Backlog",
    "index:getTicket",
    "index:Backlog/link",
  ]);
});
