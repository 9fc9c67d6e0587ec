import * as messages from "@purlin/protocol/messages";
import type { Urn } from "@purlin/protocol/urn";
import { OutputValue, ResourceReference, Secret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { ITEM, runnerOf, type Options, type Sdk } from "../test-support/program.js";
import { deployed, TestStack, urnOf } from "../test-support/stack.js";

const { TransformRequest, TransformResponse, TransformInvokeRequest, TransformInvokeResponse } = messages;
const { ResourceHookRequest, ResourceHookResponse, ErrorHookRequest, ErrorHookResponse } = messages;

const appending = (p: Sdk, mark: string) =>
  p.callback(TransformRequest, TransformResponse, ({ custom, properties }) =>
    custom ? { properties: { ...properties, value: `${(properties.value as string) ?? ""}${mark}` } } : {},
  );

describe("transforms", () => {
  test("run from the resource's own, through its ancestors', to the stack's", async () => {
    const stack = await deployed(async (p) => {
      await p.monitor.registerStackTransform(await appending(p, "S"));
      const outer = await p.group("outer", { transforms: [await appending(p, "O")] });
      const parent = await p.group("inner", { parent: outer, transforms: [await appending(p, "I")] });
      await p.item("a", {}, { parent, transforms: [await appending(p, "1"), await appending(p, "2")] });
    });
    expect(stack.get("a").inputs).toEqual({ value: "12IOS" });
  });

  test("change options, and dependencies follow a value that they move", async () => {
    const stack = await deployed(async (p) => {
      const { reference: provider } = await p.provider("p", { region: "west" });
      const move = await p.callback(TransformRequest, TransformResponse, ({ properties, options }) => ({
        properties: { moved: properties.value },
        options: { ...options, protect: true, provider },
      }));
      await p.item("a", {}, { from: { value: await p.item("source") }, transforms: [move] });
    });
    expect(stack.get("a")).toMatchObject({ protect: true, inputs: { moved: "source-1" } });
    expect([stack.get("a").propertyDependencies, stack.cloud.objects.get("a-1")?.region]).toEqual([
      { moved: [urnOf("source")] },
      "west",
    ]);
  });

  test("that throw fail the run", async () => {
    const { errors } = await new TestStack().up(async (p) => {
      const broken = await p.callback(TransformRequest, TransformResponse, () =>
        Promise.reject(new Error("on purpose")),
      );
      await p.item("a", {}, { transforms: [broken] });
    });
    expect(errors).toMatchObject([{ urn: urnOf("a"), message: "A transform failed: on purpose" }]);
  });

  test("apply to invokes", async () => {
    const stack = await deployed(async (p) => {
      const { reference: provider } = await p.provider("p", { region: "west" });
      const redirect = await p.callback(TransformInvokeRequest, TransformInvokeResponse, () => ({
        args: { id: 2 },
        options: { provider },
      }));
      await p.monitor.registerStackInvokeTransform(redirect);
      p.exports = (await p.monitor.invoke({ tok: "lab:index:lookup", args: { id: 1 } })).return;
    });
    expect(stack.get("proj-dev").outputs).toEqual({ id: 2, region: "west" });
  });
});

test("a program may catch the error of an invoke, and gets secrets to and from it", async () => {
  const stack = await deployed(async (p) => {
    const lookup = (args) => p.monitor.invoke({ tok: "lab:index:lookup", args });
    const error = await lookup({ fail: true }).catch(({ message }) => message);
    p.exports = { error, ...(await lookup({ id: new Secret("hunter2") })).return };
  });
  expect(stack.get("proj-dev").outputs).toEqual({
    error: "the lookup failed",
    id: new Secret("hunter2"),
    region: "home",
  });
});

test("a component is updated when its inputs change, and keeps its outputs when it registers none", async () => {
  const stack = await deployed(async (p) => {
    await p.monitor.registerResourceOutputs({ urn: (await p.group("g", {}, { size: 1 })).urn, outputs: { url: "u" } });
  });
  expect((await stack.up((p) => p.group("g", {}, { size: 1 }))).steps).toEqual([]);
  expect(stack.get("g").outputs).toEqual({ url: "u" });
  expect((await stack.up((p) => p.group("g", {}, { size: 2 }))).steps).toEqual(["update g"]);
});

describe("hooks", () => {
  const POINTS = ["beforeCreate", "afterCreate", "beforeUpdate", "afterUpdate", "beforeDelete", "afterDelete"];
  const hooks = Object.fromEntries(POINTS.map((point) => [point, [point]]));

  /** Each hook writes its name among the cloud's calls. */
  function hooked(stack: TestStack, rest: (p: Sdk) => unknown, { failing = "", ...settings }: any = {}) {
    return async (p: Sdk) => {
      for (const name of POINTS) {
        const callback = await p.callback(ResourceHookRequest, ResourceHookResponse, ({ id, newOutputs }) => {
          stack.cloud.calls.push(`${name} ${(newOutputs?.arn as string) ?? id}`.trim());
          return { error: name === failing ? "on purpose" : "" };
        });
        await p.monitor.registerResourceHook({ name, callback, ...settings });
      }
      await rest(p);
    };
  }
  const item = (value: number) => (p: Sdk) => p.item("a", { value }, { hooks });

  test.each([false, true])("that arrive with a replacement guard the original (delete first: %s)", async (first) => {
    const stack = await deployed((p) => p.item("a", { key: 1 }));
    const options = { hooks: { beforeDelete: ["beforeDelete"] }, deleteBeforeReplace: first };
    const program = hooked(stack, (p) => p.item("a", { key: 2 }, options), { failing: "beforeDelete" });
    expect([(await stack.up(program)).codes, stack.cloud.objects.has("a-1")]).toEqual([["engine/hook-failed"], true]);
  });

  test("run around each change, also for a resource that the program has dropped", async () => {
    const stack = new TestStack();
    expect((await stack.up(hooked(stack, item(1)))).calls).toEqual(["beforeCreate", "create a", "afterCreate arn:a-1"]);
    expect((await stack.preview(hooked(stack, item(2)))).calls).toEqual([]);
    expect((await stack.preview(hooked(stack, item(2), { onDryRun: true }))).calls).toEqual([
      "beforeUpdate a-1",
      "afterUpdate arn:a-1",
    ]);
    expect((await stack.up(hooked(stack, item(2)))).calls).toEqual([
      "beforeUpdate a-1",
      "update a-1",
      "afterUpdate arn:a-1",
    ]);
    expect((await stack.up(hooked(stack, () => {}))).calls).toEqual([
      "beforeDelete a-1",
      "delete a-1",
      "afterDelete a-1",
    ]);
  });

  test.each([
    [{ failing: "beforeCreate" }, "failed", []],
    [{ failing: "afterCreate" }, "failed", ["a-1"]],
    [{ failing: "beforeCreate", ignoreErrors: true }, "succeeded", ["a-1"]],
  ])("with %j end in %s", async (settings, outcome, ids) => {
    const stack = new TestStack();
    expect([(await stack.up(hooked(stack, item(1), settings))).outcome, stack.ids]).toEqual([outcome, ids]);
  });

  test("of a component run after it has registered its outputs", async () => {
    const stack = new TestStack();
    const program = async (p: Sdk) => {
      const parent = await p.group("g", { hooks });
      await p.monitor.registerResourceOutputs({
        urn: parent.urn,
        outputs: (await p.item("a", {}, { parent })).outputs,
      });
    };
    expect((await stack.up(hooked(stack, program))).calls).toEqual(["beforeCreate", "create a", "afterCreate arn:a-1"]);
  });

  test("for deletes make a destroy need the program, which then deploys nothing", async () => {
    const stack = new TestStack();
    await stack.up(hooked(stack, item(1)));
    const refused = await stack.destroy();
    expect([refused.calls, refused.errorText]).toEqual([[], expect.stringContaining("--run-program")]);
    const program = runnerOf(hooked(stack, (p) => Promise.all([item(2)(p), p.item("new")])));
    expect((await stack.destroy({ program })).calls).toEqual(["beforeDelete a-1", "delete a-1", "afterDelete a-1"]);
    expect(stack.snapshot.resources).toEqual([]);
  });

  test.each([
    ["error", ["create a", "create a"]],
    ["partial", ["create a", "update a-1"]],
  ] as const)("on an %s can ask for another try, which makes no second object", async (fault, calls) => {
    const stack = new TestStack();
    stack.cloud.faults.set("create a", fault);
    const result = await stack.up(async (p) => {
      const callback = await p.callback(ErrorHookRequest, ErrorHookResponse, ({ failedOperation, errors }) => {
        stack.cloud.faults.clear();
        return { retry: failedOperation === "create" && errors.length === 1 };
      });
      await p.monitor.registerErrorHook({ name: "again", callback });
      await p.item("a", {}, { hooks: { onError: ["again"] } });
    });
    expect(result).toMatchObject({ outcome: "succeeded", calls, warnings: ["engine/retry"] });
    expect([stack.cloud.objects.size, stack.ids.length]).toEqual([1, 1]);
  });
});

test("a destroy that runs the program uses its providers' current settings", async () => {
  const program = (token: string) => async (p: Sdk) =>
    p.item("a", {}, { provider: (await p.provider("p", { token })).reference });
  const stack = await deployed(program("expired"));
  await stack.destroy({ program: runnerOf(program("fresh")) });
  expect([stack.cloud.sent("configure").map(({ args }) => args), stack.ids]).toEqual([[{ token: "fresh" }], []]);
});

describe("a remote component", () => {
  const BOX = "lab:index:Box";

  function withBoxes() {
    const stack = new TestStack();
    let sdk: Sdk;
    stack.cloud.overrides = {
      configure: () => ({ acceptSecrets: true, acceptResources: true, acceptOutputs: true }),
      async construct({ type, name, inputs }) {
        if (inputs.fail) throw new Error("on purpose");
        const box = await sdk.group(name, { type });
        const inner = await sdk.item(`${name}-inner`, inputs, { parent: box });
        await sdk.monitor.registerResourceOutputs({ urn: box.urn, outputs: { id: inner.id } });
        return { urn: box.urn, state: { id: new OutputValue(inner.id, false, [inner.urn as Urn]) } };
      },
      async call({ args }) {
        const urn = (args.__self__ as ResourceReference).urn;
        return {
          return: (await sdk.monitor.invoke({ tok: "pulumi:pulumi:getResource", args: { urn } })).return.state as any,
        };
      },
    };
    const box = (p: Sdk, name: string, inputs = {}, options: Options = {}) =>
      (sdk = p).register(name, inputs, { type: BOX, remote: true, ...options });
    return { stack, box };
  }

  test("is made by its provider, under the program's transforms, and has methods", async () => {
    const { stack, box } = withBoxes();
    const { outputs } = await stack.up(async (p) => {
      const made = await box(p, "box", {}, { transforms: [await appending(p, "T")] });
      const called = await p.monitor.call({
        tok: `${BOX}/describe`,
        args: { __self__: new ResourceReference(made.urn as Urn) },
      });
      p.exports = { made: made.outputs, from: made.propertyDependencies.id.urns, called: called.return };
    });
    expect(outputs).toEqual({
      made: { id: "box-inner-1" },
      from: [urnOf("box-inner", `${BOX}$${ITEM}`)],
      called: { id: "box-inner-1" },
    });
    expect(stack.get("box-inner").inputs).toEqual({ value: "T" });
  });

  test("holds back a function that depends on it until its children exist, and its provider learns of each input", async () => {
    const { stack, box } = withBoxes();
    stack.cloud.overrides.invoke = () => ({ return: { ran: true } });
    const answers = [];
    const program = async (p: Sdk) => {
      const made = await box(p, "box", { value: 1 });
      answers.push((await p.monitor.invoke({ tok: "lab:index:look", dependsOn: [made.urn] })).unknown);
    };
    await stack.up(program, { dryRun: true });
    await stack.up(program);
    await stack.up(program, { dryRun: true });
    expect(answers).toEqual([true, false, false]);
    expect(stack.cloud.sent("construct").at(-1).inputDependencies).toEqual({ value: { urns: [] } });
  });

  test("has the program's safeguards, though its provider does not repeat them", async () => {
    const { stack, box } = withBoxes();
    await stack.up((p) => box(p, "box", {}, { protect: true, retainOnDelete: true }));
    expect(stack.get("box-inner")).toMatchObject({ protect: true, retainOnDelete: true });
  });

  test("keeps its children when it is renamed, when it fails, and when its provider's config is unknown", async () => {
    const { stack, box } = withBoxes();
    await stack.up((p) => box(p, "box"));
    expect(await stack.up((p) => box(p, "crate", {}, { aliases: [{ spec: { name: "box" } }] }))).toMatchObject({
      outcome: "succeeded",
      calls: [],
    });
    expect(await stack.up((p) => box(p, "crate", { fail: true }))).toMatchObject({
      errors: [{ urn: urnOf("crate", BOX) }],
      calls: [],
    });
    const preview = await stack.preview(async (p) =>
      box(p, "crate", {}, { provider: (await p.provider("p", { token: UNKNOWN })).reference }),
    );
    expect(preview.steps).toEqual(["create p"]);
  });
});

test("the engine says what it supports, and which Pulumi it matches", async () => {
  await deployed(async ({ monitor, context: { engine } }) => {
    expect(await monitor.supportsFeature({ id: "transforms" })).toEqual({ hasSupport: true });
    expect(await monitor.supportsFeature({ id: "byteString" })).toEqual({ hasSupport: false });
    await engine.requirePulumiVersion({ pulumiVersionRange: ">=3.200.0" });
    await expect(engine.requirePulumiVersion({ pulumiVersionRange: ">=4.0.0" })).rejects.toThrow(
      "Pulumi >=4.0.0 is required",
    );
  });
});
