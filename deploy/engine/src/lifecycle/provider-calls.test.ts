import { ErrorResourceInitFailed } from "@purlin/protocol/messages";
import { ConnectionError, errorDetail, RpcCode, RpcError } from "@purlin/protocol/rpc";
import { Archive, Asset, makeSecret, UNKNOWN, UNKNOWN_TEXT } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { pluginVariables } from "../providers/environment.js";
import { deferred } from "../run/control.js";
import type { TestProgram } from "../test-support/program.js";
import { deployed, TestStack } from "../test-support/stack.js";

const oneItem: TestProgram = (sdk) => sdk.item("a");
const failing = (code: number, message: string) => () => Promise.reject(new RpcError(code, message));
const unready = (object: object) => new RpcError(RpcCode.unknown, "no", [errorDetail(ErrorResourceInitFailed, object)]);

describe("assets", () => {
  const withText = (text: string): TestProgram => {
    const [file, note] = [new Asset({ text }), new Asset({ text: `private ${text.length}` })];
    return (sdk) => sdk.item("a", { list: [file], hidden: makeSecret(new Archive({ assets: { note } })) });
  };
  const sent = (stack: TestStack, method: string, ...fields: string[]) =>
    JSON.stringify(
      fields.map((field) => stack.cloud.sent(method)[0][field]).map(({ list, hidden }) => [list, hidden.value]),
    );

  test("have contents only where the provider must read them", async () => {
    const stack = await deployed(withText("first"));
    await stack.up(withText("second"));
    expect(sent(stack, "diff", "olds", "oldInputs", "news")).not.toContain("text");
    expect(sent(stack, "update", "olds", "oldInputs")).not.toContain("text");
    expect(sent(stack, "update", "news")).toContain("second");
    await stack.destroy({ refresh: true });
    expect(sent(stack, "read", "inputs", "properties")).not.toContain("text");
    expect(sent(stack, "delete", "oldInputs", "properties")).toMatch(/^(?!.*text).*hash/);
  });

  test("that a read echoes get their contents back, and a secret one stays secret wherever it turns up", async () => {
    const stack = await deployed(withText("first"));
    const { inputs, outputs } = stack.get("a");
    stack.cloud.overrides.read = (request: any) => {
      return { ...request, properties: { ...request.properties, copy: request.inputs.hidden.value } };
    };
    await stack.refresh();
    expect(stack.get("a").inputs).toEqual(inputs);
    expect(stack.get("a").outputs).toEqual({ ...outputs, copy: inputs.hidden });
  });
});

describe("a create whose result cannot be used stays pending", () => {
  test.each([
    ["no ID", () => ({})],
    ["an unknown ID", () => ({ id: UNKNOWN_TEXT })],
    ["an unready object with no ID", () => Promise.reject(unready({ properties: { made: true } }))],
    ["an answer that we cannot carry", failing(RpcCode.dataLoss, "The call's answer cannot be used")],
    ["one that Go cannot", failing(RpcCode.internal, "grpc: error while marshaling: invalid UTF-8")],
    ["one that Node cannot", failing(RpcCode.internal, "Error serializing response")],
    ["one that Python cannot", failing(RpcCode.internal, "Failed to serialize response!")],
    ["a broken call", () => Promise.reject(new ConnectionError("Received RST_STREAM with code 2"))],
    ["outputs that Pulumi's SDK cannot send", () => Promise.reject(new Error("Unexpected struct type."))],
    [
      "a damaged description",
      () => Promise.reject(new RpcError(2, "no", [{ ...unready({}).details[0], value: Buffer.of(0x12, 2, 7, 7) }])),
    ],
  ])("%s", async (_name, create) => {
    const stack = new TestStack();
    stack.cloud.overrides.create = create;
    await stack.up(oneItem);
    expect(stack.pending).toEqual(["creating a"]);
    expect((await stack.up(oneItem)).codes).toEqual(["engine/pending-creates"]);
  });
});

test("a provider's own refusal with the code INTERNAL blocks nothing", async () => {
  const stack = new TestStack();
  stack.cloud.overrides.create = failing(RpcCode.internal, "quota exceeded");
  expect([(await stack.up(oneItem)).codes, stack.pending]).toEqual([["provider/failed"], []]);
  delete stack.cloud.overrides.create;
  expect((await stack.up(oneItem)).calls).toEqual(["create a"]);
});

test("an update that fails with no word of the object keeps its outputs", async () => {
  const stack = await deployed(oneItem);
  stack.cloud.overrides.update = () => Promise.reject(unready({}));
  await stack.up((sdk) => sdk.item("a", { size: 2 }));
  expect(stack.get("a")).toMatchObject({ outputs: { arn: "arn:a-1" }, initErrors: ["no"] });
});

describe("when a run is killed, a provider is asked to cancel", () => {
  test.each([
    ["what it made is saved", unready({ id: "half" }), ["half"]],
    ["its giving up blocks nothing", new RpcError(RpcCode.cancelled, "context canceled"), []],
  ])("and %s", async (_name, answer, ids) => {
    const stack = new TestStack();
    const [abort, asked] = [new AbortController(), deferred()];
    stack.cloud.overrides.cancel = () => asked.resolve();
    stack.cloud.overrides.create = async () => {
      abort.abort();
      await asked.promise;
      throw answer;
    };
    expect(await stack.up(oneItem, { killSignal: abort.signal, killWaitMs: 60_000 })).toMatchObject({
      outcome: "cancelled",
    });
    expect([stack.ids, stack.pending, stack.cloud.sent("cancel").length]).toEqual([ids, [], 1]);
  });
});

test("the handshake says what a provider understands, whatever it says when configured", async () => {
  const stack = new TestStack();
  stack.cloud.overrides.handshake = () => ({ acceptSecrets: false });
  await stack.up((sdk) => sdk.item("a", { word: makeSecret("hush") }));
  expect(stack.cloud.sent("create")[0].properties).toEqual({ word: "hush" });
  expect(stack.get("a").outputs.word).toEqual(makeSecret("hush"));
});

test("an old kubernetes provider's failure to compare a kubeconfig path is passed over", async () => {
  const cluster: TestProgram = (sdk) => sdk.provider("k", {}, { type: "pulumi:providers:kubernetes" });
  const stack = await deployed(cluster);
  stack.cloud.overrides.diffConfig = () =>
    Promise.reject(new Error("cannot unmarshal string into Go value of type struct"));
  expect((await stack.up(cluster)).errors).toEqual([]);
  stack.cloud.overrides.diffConfig = () => Promise.reject(new Error("no such context"));
  expect((await stack.up(cluster)).errorText).toBe("no such context");
});

test.each([
  ["1.9.0", ["engine/old-plugin"]],
  ["1.11.0", []],
])("a plugin of version %s where 1.10.0 is wanted", async (version, warnings) => {
  const stack = new TestStack();
  stack.cloud.overrides.getPluginInfo = () => ({ version });
  expect((await stack.up((sdk) => sdk.item("a", {}, { version: "1.10.0" }))).warnings).toEqual(warnings);
});

test("a plugin's environment has its own config, unless no process could start with it", () => {
  const configIn = (values: object) =>
    pluginVariables("lab", { project: "p", config: { values } } as any).PULUMI_CONFIG;
  expect(configIn({ "lab:size": "1", "other:token": "t" })).toBe('{"size":"1"}');
  expect(configIn({ "lab:bundle": "x".repeat(200_000) })).toBe("{}");
});

describe("Pulumi's switches", () => {
  const previewed = async (env: Record<string, string>, settings: object) => {
    const stack = new TestStack();
    let outputs;
    const program: TestProgram = async (sdk) => {
      const provider = await sdk.provider("own", { ...settings });
      ({ outputs } = await sdk.item("a", { size: 1 }, { provider: provider.reference }));
    };
    await stack.preview(program, { env });
    return [outputs, stack.cloud.sent("create").length];
  };

  test.each([
    [{}, {}, [{ size: 1, arn: UNKNOWN }, 1]],
    [{ PULUMI_DISABLE_PROVIDER_PREVIEW: "true" }, {}, [{ size: 1 }, 0]],
    [{}, { region: UNKNOWN }, [{}, 0]],
    [{ PULUMI_LEGACY_PROVIDER_PREVIEW: "1" }, { region: UNKNOWN }, [{ size: 1 }, 0]],
  ])("%j, in a preview with the settings %j", async (env, settings, expected) => {
    expect(await previewed(env, settings)).toEqual(expected);
  });

  test.each([
    ["false", true, 1],
    ["true", false, 0],
  ])("PULUMI_DISABLE_REFRESH_BEFORE_UPDATE=%s", async (value, isOffered, reads) => {
    const stack = new TestStack();
    const env = { PULUMI_DISABLE_REFRESH_BEFORE_UPDATE: value };
    stack.cloud.overrides.create = () => ({ id: "a-1", refreshBeforeUpdate: true });
    await stack.up(oneItem, { env });
    stack.cloud.overrides.handshake = () => ({});
    await stack.up(oneItem, { env });
    expect(stack.cloud.sent("handshake")[0].supportsRefreshBeforeUpdate).toBe(isOffered);
    expect(stack.cloud.sent("read")).toHaveLength(reads);
  });
});

test("an update that returns __id changes the ID", async () => {
  const stack = await deployed((p) => p.item("a", { value: 1 }));
  stack.cloud.overrides.update = () => ({ properties: { value: 2, __id: "moved" } });
  await stack.up((p) => p.item("a", { value: 2 }));
  expect([stack.ids, stack.get("a").outputs]).toEqual([["moved"], { value: 2 }]);
});

test("a replacement that was asked for is checked once, with no old inputs", async () => {
  const stack = await deployed((p) => p.item("a", { value: 1 }));
  await stack.up((p) => p.item("a", { value: 1 }), { replace: ["**::a"] });
  expect(stack.cloud.sent("check").map(({ olds }) => olds)).toEqual([{}]);
});

test("PULUMI_ENABLE_LEGACY_DIFF asks for no diff of equal inputs", async () => {
  const stack = await deployed((p) => p.item("a"));
  await stack.up((p) => p.item("a"), { env: { PULUMI_ENABLE_LEGACY_DIFF: "true" } });
  expect(stack.cloud.sent("diff")).toEqual([]);
});
