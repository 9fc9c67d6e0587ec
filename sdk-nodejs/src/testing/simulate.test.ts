import { describe, expect, test } from "vitest";
import * as purlin from "../index.js";
import { Group, Item, Lab } from "../test-support/deploy.js";
import { simulate } from "./index.js";

const schema = {
  name: "lab",
  types: {
    "lab:index:Tier": { type: "string", enum: [{ value: "hot" }, { value: "cold" }] },
    "lab:index:Node": {
      type: "object",
      properties: { label: { type: "string" }, next: { $ref: "#/types/lab:index:Node" } },
      required: ["label", "next"],
    },
  },
  resources: {
    "lab:index:Item": {
      properties: {
        value: { type: "integer" },
        computed: { type: "string", secret: true },
        tier: { $ref: "#/types/lab:index:Tier" },
        node: { $ref: "#/types/lab:index:Node" },
        zones: { type: "array" },
        note: { type: "string" },
      },
      required: ["value", "computed", "tier", "node", "zones"],
    },
  },
  functions: {
    "lab:index:getZone": {
      outputs: { properties: { name: { type: "string" }, id: { type: "string" } }, required: ["name", "id"] },
    },
  },
};

describe("outputs", () => {
  test("are the inputs, and placeholders for what the schema requires", async () => {
    const run = await simulate(() => ({ hidden: new Item("db", { value: 7 }).computed }), { schemas: [schema] });
    expect(run.one(Item)).toMatchObject({ id: "db-id", inputs: { value: 7 }, secretOutputs: ["computed"] });
    expect(run.one(Item).outputs).toEqual({
      value: 7,
      computed: "db-computed",
      tier: "hot",
      node: { label: "db-node-label", next: {} },
      zones: [],
    });
    expect(run).toMatchObject({ outputs: { hidden: "db-computed" }, secretOutputs: ["hidden"] });
  });

  test("come from a generated class when there is no schema file", async () => {
    class Generated extends Item {
      static __purlinOutputs = { computed: "string", value: { const: "on" } };
    }
    const run = await simulate(() => {
      new Generated("g");
    });
    expect(run.one(Generated).outputs).toEqual({ computed: "g-computed", value: "on" });
  });

  test("can be given, and are unknown in a preview", async () => {
    const program = () => {
      const first = new Item("first");
      new Item("second", { value: [first.id, first.computed] });
    };
    const given = await simulate(program, { outputs: ({ name }) => ({ id: `my-${name}`, computed: "c" }) });
    expect(given.one(Item, "second").inputs.value).toEqual(["my-first", "c"]);
    const preview = await simulate(program, { preview: true, schemas: [schema] });
    expect(preview.one(Item, "second").inputs.value).toEqual([purlin.unknown, purlin.unknown]);
  });
});

test("functions, stack references and config are answered", async () => {
  const run = await simulate(
    async () => ({
      filled: await purlin.runtime.invoke("lab:index:getZone", { name: "a.test" }),
      given: purlin.runtime.invokeSingleOutput("other:index:double", { n: purlin.output(2) }),
      vpc: new purlin.StackReference("net").requireOutput("vpc"),
      ports: new purlin.Config().requireObject("ports"),
    }),
    {
      schemas: [schema],
      functions: { "other:index:double": ({ n }) => ({ result: n * 2 }) },
      stacks: { net: { vpc: "vpc-1", pw: purlin.secret("x") } },
      config: { ports: [80] },
    },
  );
  expect(run.outputs).toEqual({ filled: { name: "a.test", id: "getZone-id" }, given: 4, vpc: "vpc-1", ports: [80] });
  expect(run.secretOutputs).toEqual([]);
  expect(run.calls.map(({ token }) => token)).toEqual(["lab:index:getZone", "other:index:double"]);
});

test("options are those after inheritance and transforms", async () => {
  const run = await simulate(() => {
    purlin.runtime.registerResourceTransform(({ custom, props, opts }) =>
      custom ? { props: { ...props, team: "a" }, opts: { ...opts, retainOnDelete: true } } : undefined,
    );
    const parent = new Group("group", { protect: true, providers: [new Lab("east")] });
    new Item("child", { value: purlin.secret(new purlin.asset.FileAsset("f")) }, { parent });
  });
  expect(run.one(Item)).toMatchObject({
    parent: run.one(Group).urn,
    inputs: { team: "a", value: { path: "f" } },
    secretInputs: ["value"],
    options: { protect: true, retainOnDelete: true, provider: run.one(Lab).urn },
  });
});

test("simulations at once do not see each other", async () => {
  const program = async () => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    new Item(purlin.getStack());
  };
  const runs = await Promise.all(["a", "b"].map((stack) => simulate(program, { stack })));
  expect(runs.map((run) => run.all(Item).map(({ name }) => name))).toEqual([["a"], ["b"]]);
  expect(() => runs[0].one(Item, "b")).toThrow('Expected one Item named "b", but the program made "a".');
});

test.each([
  ["a failed assertion in an apply", () => new Item("a").id.apply((id) => expect(id).toBe("other")), "expected 'a-id'"],
  ["two resources with one name", () => [new Item("a"), new Item("a")], "Two resources have the URN"],
  ["a function with no answer", () => purlin.runtime.invokeOutput("a:index:f", {}), "option `functions`"],
  ["an unknown stack", () => new purlin.StackReference("net"), "option `stacks`"],
  ["missing config", () => new purlin.Config().require("size"), "purlin config set project:size"],
  ["a logged error", () => purlin.log.error("no good"), "no good"],
  ["a value that never arrives", () => new Item("a", { value: new Promise(() => {}) }), 'property "value"'],
])("%s rejects", async (_name, program, message) => {
  await expect(simulate(() => void program())).rejects.toThrow(message);
});

test("a module that has run already is refused", async () => {
  const module = { __esModule: true, port: 80 };
  expect((await simulate(() => module)).outputs.port).toBe(80);
  await expect(simulate(() => module)).rejects.toThrow("has run already");
});

test.each([
  [{}, "That stack has no outputs. Deploy it first."],
  [{ zone: "a" }, "Export it from that stack's program"],
])("a missing output of a stack with %j says what to do", async (net, hint) => {
  const program = async () => ({ vpc: new purlin.StackReference("net").requireOutput("vpc") });
  await expect(simulate(program, { stacks: { net } })).rejects.toThrow(hint);
});
