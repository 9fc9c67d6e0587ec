import { ConfigureErrorMissingKeys } from "@purlin/protocol/messages";
import { errorDetail, RpcCode, RpcError } from "@purlin/protocol/rpc";
import type { Urn } from "@purlin/protocol/urn";
import { ResourceReference, Secret, UNKNOWN, type PropertyMap } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { ITEM, type Options, type Sdk } from "../test-support/program.js";
import { deployed, TestStack, urnOf } from "../test-support/stack.js";

const configured = (values: Record<string, string>, secretKeys: string[] = []) => ({ config: { values, secretKeys } });
const item =
  (options: Options = {}) =>
  (p: Sdk) =>
    p.item("a", {}, options);
const regions = (stack: TestStack) => [...stack.cloud.objects.values()].map(({ region }) => region);

describe("a default provider", () => {
  test.each<[Options, string]>([
    [{}, "default"],
    [{ version: "4.16.0" }, "default_4_16_0"],
    [{ version: "1.0.0-alpha.1+a-b" }, "default_1_0_0_alpha_1_a-b"],
    [
      { version: "1.2.3", pluginDownloadUrl: "github://api.github.com/acme/" },
      "default_1_2_3_github_/api.github.com/acme",
    ],
  ])("for %j has Pulumi's name %s", async (options, name) => {
    const stack = await deployed(item(options));
    expect(stack.get("a").provider).toBe(`${urnOf(name, "pulumi:providers:lab")}::${stack.get(name).id}`);
    expect(stack.cloud.launched).toMatchObject([{ name: "lab", version: options.version }]);
  });

  test("gets its package's config, as values and as old-style variables", async () => {
    const flags = configured({ "lab:region": "west", "lab:token": "hunter2", "other:region": "east" }, ["lab:token"]);
    const stack = await deployed(item({ version: "1.0.0" }), flags);
    expect(stack.cloud.sent("configure")[0].args).toEqual({
      region: "west",
      token: new Secret("hunter2"),
      version: "1.0.0",
    });
    expect(stack.cloud.sent("configure")[0].variables).toEqual({
      "lab:config:region": "west",
      "lab:config:token": "hunter2",
    });
    expect(stack.get("default_1_0_0").inputs.token).toEqual(new Secret("hunter2"));
  });

  test("of a new version takes over without touching resources", async () => {
    const stack = await deployed(item({ version: "1.0.0" }));
    expect(await stack.up(item(), { defaultPlugins: [{ name: "lab", version: "2.0.0" }] })).toMatchObject({
      calls: [],
      hasChanges: false,
    });
    expect([stack.get("default_1_0_0"), stack.get("a").provider]).toEqual([
      undefined,
      expect.stringContaining("default_2_0_0"),
    ]);
  });

  test.each([
    ['["lab"]', ["engine/default-provider-disabled"]],
    ['["*"]', ["engine/default-provider-disabled"]],
    ['["aws"]', []],
    ["lab", ["engine/bad-config"]],
  ])("obeys pulumi:disable-default-providers of %s", async (value, codes) => {
    const { codes: actual } = await new TestStack().up(
      item(),
      configured({ "pulumi:disable-default-providers": value }),
    );
    expect(actual).toEqual(codes);
  });

  test("that refuses its config says so once, with the missing keys", async () => {
    const stack = new TestStack();
    const detail = errorDetail(ConfigureErrorMissingKeys, {
      missingKeys: [{ name: "lab:region", description: "where" }],
    });
    stack.cloud.overrides = {
      configure: () => Promise.reject(new RpcError(RpcCode.invalidArgument, "incomplete", [detail])),
    };
    const { errors } = await stack.up((p) => Promise.all([p.item("a"), p.item("b")]));
    expect(errors).toMatchObject([{ message: expect.stringContaining("purlin config set lab:region") }]);
  });
});

describe("an explicit provider", () => {
  const using = (name: string, config: PropertyMap, options?: Options) => async (p: Sdk) =>
    p.item("a", {}, { provider: (await p.provider(name, config, options)).reference });

  test.each<[string, string, PropertyMap, Options, string[]]>([
    ["with a new token leaves its resources", "p", { region: "east", token: 2 }, {}, []],
    ["with a new region replaces them", "p", { region: "west" }, {}, ["create a", "delete a-1"]],
    [
      "that is deleted first takes them along",
      "p",
      { region: "west" },
      { deleteBeforeReplace: true },
      ["delete a-1", "create a"],
    ],
    ["of equal config takes them over", "q", { region: "east" }, {}, []],
    [
      "that is renamed and moved at once replaces them",
      "q",
      { region: "west" },
      { aliases: [{ spec: { name: "p" } }] },
      ["create a", "delete a-1"],
    ],
  ])("%s", async (_name, name, config, options, calls) => {
    const stack = await deployed(using("p", { region: "east" }));
    expect(await stack.up(using(name, config, options))).toMatchObject({ outcome: "succeeded", calls });
    expect([regions(stack), stack.snapshot.resources.length]).toEqual([[config.region], 3]);
  });

  test("with unknown config is not configured or called in a preview", async () => {
    const stack = await deployed(using("p", { token: 1 }));
    const { steps, warnings } = await stack.preview(async (p) => {
      const provider = (await p.provider("p", { token: UNKNOWN })).reference;
      await Promise.all([p.item("a", {}, { provider }), p.item("b", {}, { provider })]);
      expect(await p.monitor.invoke({ tok: "lab:index:lookup", provider })).toMatchObject({ unknown: true });
    });
    expect([steps.sort(), warnings]).toEqual([
      ["create b", "update a", "update p"],
      ["engine/unknown-provider-config"],
    ]);
    expect(stack.cloud.requests.map(([method]) => method)).toEqual(["checkConfig", "diffConfig"]);
  });

  test("is inherited from a custom parent, or from a component's providers", async () => {
    const stack = await deployed(async (p) => {
      const { reference } = await p.provider("p", { region: "west" });
      await p.item("child", {}, { parent: await p.item("parent", {}, { provider: reference }) });
      const outer = await p.group("outer", { providers: { lab: reference } });
      await p.item("deep", {}, { parent: await p.group("inner", { parent: outer }) });
    });
    expect(regions(stack)).toEqual(["west", "west", "west"]);
  });
});

test("a parameterized provider is told its package on every start, from the state too", async () => {
  const stack = new TestStack();
  stack.cloud.overrides = { parameterize: ({ value }) => ({ name: value?.name, version: value?.version }) };
  const parameterization = { name: "dns", version: "3.0.0", value: Buffer.from("recipe") };
  await stack.up(async (p) => {
    const { ref } = await p.monitor.registerPackage({ name: "bridge", version: "1.0.0", parameterization });
    await p.item("a", {}, { type: "dns:index:Record", packageRef: ref });
  });
  expect(stack.get("default_3_0_0")).toMatchObject({
    type: "pulumi:providers:dns",
    inputs: { version: "3.0.0", __internal: { name: "bridge", version: "1.0.0", parameterization: "cmVjaXBl" } },
  });
  expect((await stack.destroy()).calls).toEqual(["delete a-1"]);
  expect([stack.cloud.launched.at(-1), stack.cloud.sent("parameterize")]).toMatchObject([
    { name: "bridge", version: "1.0.0" },
    [{ value: parameterization }],
  ]);
});

describe("an old provider", () => {
  const legacy = configured({ "lab:legacy": "true" });

  test("gets plain values, and what it returns is secret again", async () => {
    const inputs = { value: { user: "u", password: new Secret("hunter2") }, list: [new Secret("hunter2")] };
    const stack = await deployed(async (p) => {
      await p.item("a", { ...inputs, other: new ResourceReference(urnOf("x") as Urn, "x-1") });
      p.exports = (await p.monitor.invoke({ tok: "lab:index:lookup", args: { id: new Secret("hunter2") } })).return;
    }, legacy);
    expect(stack.cloud.objects.get("a-1")?.inputs).toEqual({
      value: { user: "u", password: "hunter2" },
      list: ["hunter2"],
      other: "x-1",
    });
    expect(stack.get("proj-dev").outputs).toEqual({ id: new Secret("hunter2"), region: new Secret("home") });
    await stack.refresh();
    const marked = { value: inputs.value, list: new Secret(["hunter2"]) };
    expect(stack.get("a")).toMatchObject({ inputs: marked, outputs: marked });
  });

  test("is not asked to preview", async () => {
    const stack = new TestStack();
    const { outputs } = await stack.preview(
      async (p) => (p.exports = (await p.item("a", { value: 1 })).outputs),
      legacy,
    );
    expect([outputs, stack.cloud.sent("create")]).toEqual([{ value: 1 }, []]);
  });

  test("works with no calls about its config", async () => {
    const stack = new TestStack();
    const unimplemented = () => Promise.reject(new RpcError(RpcCode.unimplemented, "no"));
    stack.cloud.overrides = { checkConfig: unimplemented, diffConfig: unimplemented };
    await stack.up(item(), configured({ "lab:token": "1" }));
    expect(await stack.up(item(), configured({ "lab:token": "2" }))).toMatchObject({ outcome: "succeeded", calls: [] });
    expect(stack.get("default").inputs).toEqual({ token: "2" });
  });
});

test("a stash keeps the first value that it was given", async () => {
  const stash = (input: string) => (p: Sdk) => p.item("s", { input }, { type: "pulumi:index:Stash" });
  const stack = await deployed(stash("first"));
  await stack.up(stash("second"));
  expect([stack.get("s").outputs, stack.cloud.launched]).toEqual([{ input: "second", output: "first" }, []]);
});

describe("pulumi:autonaming", () => {
  const naming = (rules: unknown) => configured({ "pulumi:autonaming": JSON.stringify(rules), "proj:team": "web" });

  test.each([
    [{ mode: "verbatim" }, { mode: "enforce", proposedName: "a" }, "delete a-1"],
    [{ mode: "verbatim", providers: { lab: { mode: "disabled" } } }, { mode: "disable" }, "delete a-1"],
    [{ mode: "verbatim", providers: { lab: { resources: { [ITEM]: { mode: "default" } } } } }, undefined, "create a"],
    [{ pattern: "${stack}-${config.team}-${name}" }, { mode: "propose", proposedName: "dev-web-a" }, "delete a-1"],
    [
      { pattern: "${hex(4)}.${uuid}", enforce: true },
      { mode: "enforce", proposedName: expect.stringMatching(/^[\da-f]{4}\.[\da-f-]{36}$/) },
      "create a",
    ],
  ])("of %j reaches the provider, and orders a replacement", async (rules, autonaming, firstCall) => {
    const stack = await deployed(item(), naming(rules));
    expect(stack.cloud.sent("check")[0].autonaming).toEqual(autonaming && expect.objectContaining(autonaming));
    expect((await stack.up((p) => p.item("a", { key: 2 }), naming(rules))).calls[0]).toBe(firstCall);
  });

  test.each([
    [{ mode: "loud" }],
    [{ mode: "verbatim", pattern: "x" }],
    [{ providers: { lab: { patern: "x" } } }],
    [{ pattern: "${config.none}" }],
    [[]],
  ])("of %j is refused", async (rules) => {
    expect(await new TestStack().up(item(), naming(rules))).toMatchObject({ codes: ["engine/bad-config"], calls: [] });
  });
});

test("a replaced provider outlasts a delete-first replacement of what configured it, for its old resources", async () => {
  const stack = await deployed(async (p) => {
    const source = await p.item("source", { key: 1 });
    const provider = await p.provider("p", {}, { from: { region: source } });
    await p.item("a", {}, { provider: provider.reference });
  });
  const interrupted = await stack.up(async (p) => {
    await p.provider("p", { region: "west" });
    throw new Error("stopped before the deletes");
  });
  expect(interrupted.outcome).toBe("failed");
  const { outcome, calls } = await stack.up(async (p) => {
    await p.item("source", { key: 2 }, { deleteBeforeReplace: true });
    await p.provider("p", { region: "west" });
  });
  expect([outcome, calls]).toEqual(["succeeded", ["delete source-1", "create source", "delete a-1"]]);
});

test("a delete-first replacement does not ask about a resource that is deleted along with its provider", async () => {
  const program =
    (key: number, region: string, stopEarly = false) =>
    async (p: Sdk) => {
      const source = await p.item("source", { key }, { deleteBeforeReplace: true });
      const provider = await p.provider("p", { region }, { deleteBeforeReplace: true });
      if (stopEarly) throw new Error("stopped before the resource is made again");
      await p.item("a", {}, { provider: provider.reference, from: { value: source } });
    };
  const stack = await deployed(program(1, "east"));
  expect((await stack.up(program(1, "west", true))).calls).toEqual(["delete a-1"]);
  const { outcome, calls } = await stack.up(program(2, "west"));
  expect([outcome, calls]).toEqual(["succeeded", ["delete source-1", "create source", "create a"]]);
});
