import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { NO_OTHER_OUTPUTS, Secret, UNKNOWN, UNKNOWN_TEXT } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import * as purlin from "../index.js";
import { deploy, Group, Item, Lab, urn } from "../test-support/deploy.js";

const inGroup = (name: string, type = "lab:index:Item") => urn(name, `test:index:Group$${type}`);

describe("options", () => {
  test("all reach the engine", async () => {
    const run = await deploy(() => {
      const other = new Item("other");
      new Item(
        "item",
        {},
        {
          additionalSecretOutputs: ["computed"],
          aliases: ["urn:old", { name: purlin.output("was") }, { parent: purlin.rootStackResource }],
          customTimeouts: { create: "5m" },
          deleteBeforeReplace: false,
          deletedWith: other,
          envVarMappings: { A: "B" },
          hideDiffs: ["big"],
          ignoreChanges: ["tags"],
          import: "i-1",
          pluginDownloadURL: "https://plugins.test",
          protect: true,
          replaceOnChanges: ["zone"],
          replacementTrigger: other.computed,
          replaceWith: [other],
          retainOnDelete: false,
          version: "1.2.3",
        },
      );
    });
    expect(run.requests.item).toMatchObject({
      additionalSecretOutputs: ["computed"],
      aliases: [{ urn: "urn:old" }, { spec: { name: "was" } }, { spec: { noParent: true } }],
      customTimeouts: { create: "5m" },
      deleteBeforeReplace: false,
      deleteBeforeReplaceDefined: true,
      deletedWith: urn("other"),
      dependencies: [urn("other")],
      envVarMappings: { A: "B" },
      hideDiffs: ["big"],
      ignoreChanges: ["tags"],
      importId: "i-1",
      pluginDownloadUrl: "https://plugins.test",
      protect: true,
      replaceOnChanges: ["zone"],
      replacementTrigger: "other-computed",
      replaceWith: [urn("other")],
      retainOnDelete: false,
      version: "1.2.3",
    });
  });

  test("one that the engine lacks is refused", async () => {
    const monitor = { supportsFeature: () => ({ hasSupport: false }) };
    const run = await deploy(
      () => {
        new Item("item", {}, { replacementTrigger: 1 });
      },
      { monitor },
    );
    expect(run.errors).toEqual([expect.stringContaining('does not support the option "replacementTrigger"')]);
  });

  test("children inherit protection, providers and transformations", async () => {
    const mark = (text) => (args) => ({ props: { value: `${args.props.value}+${text}` }, opts: args.opts });
    const run = await deploy(
      () => {
        const providers = [new Lab("east")];
        purlin.runtime.registerStackTransformation(mark("stack"));
        const parent = new Group("group", { protect: true, providers, transformations: [mark("group")] });
        new Item("child", { value: "v" }, { parent, transformations: [mark("own")] });
      },
      { dryRun: true },
    );
    expect(run.requests.child).toMatchObject({
      protect: true,
      provider: `${urn("east", "pulumi:providers:lab")}::${UNKNOWN_TEXT}`,
      object: { value: "v+own+group+stack" },
    });
  });

  test("a component's providers may be null, as JavaScript programs pass them", async () => {
    const run = await deploy(() => void new Group("group", { providers: null } as never));
    expect([run.errors, run.requests.group.providers]).toEqual([[], {}]);
  });

  test("mergeOptions joins lists, providers and hooks, and changes neither argument", async () => {
    await deploy(async () => {
      const [a, b, east] = [new Item("a"), new Item("b"), new Lab("east")];
      const hook = () => {};
      const first = { dependsOn: a, protect: true, ignoreChanges: ["x"], hooks: { afterCreate: [hook] } };
      const second = { dependsOn: purlin.output([b]), protect: false, providers: [east], hooks: first.hooks };
      const merged: any = purlin.mergeOptions(first, second);
      expect(merged).toMatchObject({ protect: false, ignoreChanges: ["x"], hooks: { afterCreate: [hook, hook] } });
      expect(merged.providers.lab).toBe(east);
      expect((await merged.dependsOn.promise()).map(purlin.resourceName)).toEqual(["a", "b"]);
      expect(first.hooks.afterCreate).toHaveLength(1);
    }).then((run) => expect(run.errors).toEqual([]));
  });

  test.each([
    ["an Output as a name", () => new Item(purlin.output("x") as never), "is not a string"],
    ["a parent that is no resource", () => new Item("a", {}, { parent: {} as never }), "is not a resource"],
    ["a provider that is none", () => new Item("a", {}, { provider: new Item("b") as never }), "not a provider"],
    ["text in dependsOn", () => new Item("a", {}, { dependsOn: ["b"] as never }), "not a resource"],
    ["providers on a custom resource", () => new Item("a", {}, { providers: [] } as never), "takes 'provider'"],
  ])("%s is explained", async (_name, program, message) => {
    expect((await deploy(() => void program())).errors).toEqual([expect.stringContaining(message)]);
  });
});

describe("dependencies", () => {
  test("one on a component is one on all inside it, however late it makes them", async () => {
    class Slow extends Group {
      async initialize() {
        await new Promise((resolve) => setTimeout(resolve, 5));
        new Item("deep", {}, { parent: new Group("inner", { parent: this }) });
      }
    }
    const run = await deploy(() => {
      new Item("user", {}, { dependsOn: Promise.resolve([new Slow("slow")]) });
    });
    expect(run.requests.user.dependencies).toEqual([inGroup("deep", "test:index:Group$lab:index:Item")]);
  });

  test.each([
    ["nothing else", () => ({})],
    ["an input from the component", (group) => ({ args: { owner: group.urn } })],
    ["dependsOn the component", (group) => ({ opts: { dependsOn: group } })],
  ])("a child deploys with a provider made in its component, which has %s", async (_name, extra: any) => {
    const run = await deploy(() => {
      const group = new Group("group");
      const provider = new Lab("lab", extra(group).args, { parent: group, ...extra(group).opts });
      new Item("child", {}, { parent: group, provider, dependsOn: group });
    });
    expect(run.errors).toEqual([]);
    expect(run.requests.child.provider).toBe(`${inGroup("lab", "pulumi:providers:lab")}::lab-id`);
  });

  test("a true cycle fails and names its resources", async () => {
    const run = await deploy(() => {
      const [later, resolve] = purlin.deferredOutput<string>();
      const a = new Item("a", { value: later });
      new Item("bystander", { value: a.id });
      resolve(new Item("b", {}, { dependsOn: a }).computed);
    });
    expect(run.errors).toEqual([expect.stringMatching(/cycle:\n.*"a".*property "value"[^]*"b".*a dependency/)]);
    expect(run.errors[0]).not.toContain("bystander");
  });

  test("a chain of 3,000 deploys", async () => {
    const run = await deploy(() => {
      let last = new Item("0");
      for (let index = 1; index < 3000; index++) last = new Item(`${index}`, { value: last.id });
    });
    expect(run.requests["2999"].dependencies).toEqual([urn("2998")]);
  });

  test("only a bounded number of registrations is in flight", async () => {
    const calls = { open: 0, most: 0 };
    const registerResource = async (request, echo) => {
      calls.most = Math.max(calls.most, ++calls.open);
      await new Promise((resolve) => setImmediate(resolve));
      calls.open--;
      return echo(request);
    };
    const program = () =>
      Array.from({ length: 1000 }, (_, index) => {
        new Item(`${index}`);
      }).length;
    const run = await deploy(program, { monitor: { registerResource } });
    expect(Object.keys(run.requests)).toHaveLength(1001);
    expect(calls.most).toBe(128);
  });
});

describe("answers", () => {
  const failing = (answer) => ({
    monitor: { registerResource: (request, echo) => (request.name === "bad" ? answer() : echo(request)) },
  });
  const program = () => {
    new Item("after", { value: new Item("bad").id });
    new Item("apart");
  };

  test.each([
    ["reports a failed step", () => ({ result: "fail" })],
    ["is shutting down", () => Promise.reject(new RpcError(RpcCode.unavailable, "going"))],
  ])("when the engine %s, the run fails without a second message", async (_name, answer) => {
    const run = await deploy(program, failing(answer));
    expect(run).toMatchObject({ succeeded: false, logs: [] });
    expect(Object.keys(run.requests)).toEqual(["proj-dev", "apart"]);
  });

  test("a refusal is shown with the line of the resource", async () => {
    const run = await deploy(
      program,
      failing(() => Promise.reject(new Error("no such type"))),
    );
    expect(run.errors).toEqual([
      expect.stringMatching(/register the resource "bad".*: no such type[^]*\.test\.ts:\d+/),
    ]);
  });

  test("an input stands in for an output that the provider left out", async () => {
    const monitor = { registerResource: (request, echo) => ({ ...echo(request), object: {} }) };
    const run = await deploy(() => ({ value: new Item("a", { value: purlin.secret(1) }).value }), { monitor });
    expect(run.outputs).toStrictEqual({ value: new Secret(1) });
  });

  test("a resource is read by its ID, or looked up by its URN", async () => {
    const invoke = ({ args }) => ({ return: { urn: args.urn, id: "found-id", state: { value: "found" } } });
    const run = await deploy(
      () => {
        const read = new Item("read", {}, { id: purlin.output("i-1") });
        const found = new Item("found", {}, { urn: urn("found") });
        return { read: [read.id, read.value], found: [found.id, found.value] };
      },
      { monitor: { invoke } },
    );
    expect(run.outputs).toEqual({ read: ["i-1", "read i-1"], found: ["found-id", "found"] });
  });

  test("a stack reference marks only the outputs that are secret", async () => {
    const properties = { name: "net", outputs: { pw: new Secret("x"), zone: "a" }, secretOutputNames: ["pw"] };
    const monitor = { readResource: () => ({ urn: urn("net"), properties }) };
    const run = await deploy(
      async () => {
        const net = new purlin.StackReference("net");
        await expect(net.getOutputValue("pw")).rejects.toThrow("is a secret");
        await expect(net.requireOutputValue("zoen")).rejects.toThrow('Did you mean "zone"?');
        const details = await net.getOutputDetails("pw");
        return { pw: net.getOutput("pw"), zone: net.requireOutput("zone"), none: net.getOutput("toString"), details };
      },
      { monitor },
    );
    expect(run.errors).toEqual([]);
    expect(run.outputs).toStrictEqual({ pw: new Secret("x"), zone: "a", details: { secretValue: "x" } });
  });

  test("a preview that awaits an output which another stack does not know yet is not given undefined", async () => {
    const properties = { name: "net", outputs: { id: UNKNOWN, zone: "a" }, secretOutputNames: [] };
    const readResource = ({ name }) => ({ urn: urn(name), properties: name === "net" ? properties : { name } });
    const monitor = { readResource };
    const program = async () => {
      const net = new purlin.StackReference("net");
      expect([await net.getOutputValue("zone"), await net.getOutputValue("none")]).toEqual(["a", undefined]);
      for (const method of ["getOutputDetails", "getOutputValue", "requireOutputValue"])
        await expect(net[method]("id")).rejects.toThrow("not known until that stack is updated");
      const unnamed = new purlin.StackReference("other", { name: new Item("item").id });
      expect(await unnamed.getOutputValue("id")).toBeUndefined();
    };
    expect((await deploy(program, { dryRun: true, monitor })).errors).toEqual([]);
  });
});

test.each([
  [{}, []],
  [{ [NO_OTHER_OUTPUTS]: true }, [undefined]],
])(
  "a missing output is known in a preview only if the engine says that there are no others: %j",
  async (object, seen) => {
    const applied: unknown[] = [];
    const monitor = { registerResource: (request, echo) => ({ ...echo(request), object }) };
    await deploy(() => void new Item("item").computed.apply((value) => applied.push(value)), { dryRun: true, monitor });
    expect(applied).toEqual(seen);
  },
);
