import { beforeEach, expect, test } from "vitest";
import * as purlin from "../index.js";
import { Group, Item } from "../test-support/deploy.js";
import { MockMonitor, setAllConfig, setMockOptions, setMocks, valueOf } from "../testing/index.js";

const seen: any[] = [];
const mocks = {
  newResource(args) {
    seen.push(args);
    if (args.name === "broken") throw new RangeError("from the mock");
    const outputs = args.type === "pulumi:pulumi:StackReference" ? { outputs: { vpc: "vpc-1" } } : {};
    return { id: `${args.name}-id`, state: { ...args.inputs, ...outputs } };
  },
  call: ({ token, inputs }) => ({ token, sent: inputs.text }),
};

beforeEach(async () => {
  seen.length = 0;
  await setMocks(mocks, "proj", "dev");
});

test("config is read, and a stack reference goes to newResource", async () => {
  setAllConfig({ "proj:network": "org/net/prod" });
  const reference = new purlin.StackReference(new purlin.Config().require("network"));
  expect(await valueOf(reference.getOutput("vpc"))).toBe("vpc-1");
  expect(seen).toMatchObject([{ type: "pulumi:pulumi:StackReference", id: "org/net/prod" }]);
});

test("a secret input comes back as a secret output", async () => {
  const item = new Item("db", { value: { pw: purlin.secret("x") } });
  expect(await valueOf(item.value)).toEqual({ pw: "x" });
  expect(await purlin.isSecret(item.value)).toBe(true);
  expect(purlin.runtime.unwrapRpcSecret(seen[0].inputs.value)).toEqual({ pw: "x" });
});

test("a function gets its secrets in the clear, and its result is secret", async () => {
  const result = purlin.runtime.invokeOutput("lab:index:echo", { text: purlin.secret("x") });
  expect(await valueOf(result)).toEqual({ token: "lab:index:echo", sent: "x" });
  expect(await purlin.isSecret(result)).toBe(true);
});

test("the error of a mock reaches whatever waits on its resource", async () => {
  const user = new Item("user", { value: new Item("broken").id });
  await expect(valueOf(user.urn)).rejects.toThrow(new RangeError("from the mock"));
});

test("a function waits in a preview for the resources that it depends on", async () => {
  await setMocks({ ...mocks, newResource: () => ({ id: undefined, state: {} }) }, "proj", "dev", true);
  const result = purlin.runtime.invokeOutput("lab:index:echo", {}, { dependsOn: new Item("new") });
  expect(await result.isKnown).toBe(false);
});

test("a MockMonitor lists its resources, and finds them again by URN", async () => {
  const monitor = new MockMonitor(mocks);
  setMockOptions(monitor);
  const item = new Item("a", { value: 1 }, { parent: new Group("group") });
  await purlin.runtime.disconnect();
  const urn = await valueOf(item.urn);
  expect(monitor.getRegisteredResources().get(urn)).toEqual({ urn, id: "a-id", state: { value: 1 } });
  expect(await valueOf(new Item("a", {}, { urn }).value)).toBe(1);
});

test("existsResource finds what the program has registered, by type and ID", async () => {
  const { id } = new Item("a");
  const exists = (type, wanted) => valueOf(purlin.runtime.existsResource(type, wanted));
  const found = [await exists("lab:index:Item", id), await exists("lab:index:Other", id)];
  expect([...found, await exists("lab:index:Item", "b-id")]).toEqual([true, false, false]);
});

test("mocks that take transforms are handed them, and none is run for them", async () => {
  const taken: unknown[] = [];
  await setMocks({ ...mocks, registerTransform: (transform) => void taken.push(transform) });
  const [ofStack, own] = [1, 2].map((value) => (args) => ({ ...args, props: { value } }));
  purlin.runtime.registerResourceTransform(ofStack);
  expect(await valueOf(new Item("a", { value: 0 }, { transforms: [own] }).value)).toBe(0);
  expect([taken, seen[0].transforms]).toEqual([[ofStack], [own]]);
});

test("a transform cannot add an option that the engine would never hear of", async () => {
  const migrate = ({ props, opts }) => ({ props, opts: { ...opts, stateMigrations: [() => undefined] } });
  const item = new Item("a", {}, { transforms: [migrate] });
  await expect(valueOf(item.urn)).rejects.toThrow('cannot set the option "stateMigrations"');
});
