import { ErrorResourceInitFailed } from "@purlin/protocol/messages";
import { errorDetail, RpcCode, RpcError } from "@purlin/protocol/rpc";
import { Archive, Asset, makeSecret, UNKNOWN_TEXT } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { pluginVariables } from "../providers/environment.js";
import { deferred } from "../run/control.js";
import type { TestProgram } from "../test-support/program.js";
import { deployed, TestStack } from "../test-support/stack.js";

const oneItem: TestProgram = (sdk) => sdk.item("a");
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
    ["an answer that cannot be carried", () => Promise.reject(new RpcError(RpcCode.internal, "cannot marshal"))],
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
