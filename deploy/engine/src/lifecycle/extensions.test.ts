import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import type { Sdk } from "../test-support/program.js";
import { TestStack } from "../test-support/stack.js";

const WIDGET = "addon:index:Widget";

async function addon(p: Sdk, version = "1.0.0") {
  const extension = { name: "addon", version, value: Buffer.from("definitions") };
  return { packageRef: (await p.monitor.registerPackage({ name: "lab", extension })).ref };
}

function extensibleStack() {
  const stack = new TestStack();
  stack.cloud.overrides = { parameterize: ({ value }) => value };
  const order = () =>
    stack.cloud.requests
      .filter(([method, { type, tok }]) => method === "parameterize" || (type ?? tok)?.startsWith("addon:"))
      .map(([method]) => method);
  return { stack, order };
}

const widgets = (version?: string) => async (p: Sdk) => {
  const options = { type: WIDGET, ...(await addon(p, version)) };
  await p.item("plain");
  for (const name of ["a", "b"]) await p.item(name, {}, options);
};

test("an extension is served by its base provider's process, in every kind of run", async () => {
  const { stack, order } = extensibleStack();
  await stack.up(widgets());
  expect([stack.cloud.launched.length, order()]).toEqual([1, ["parameterize", "check", "create", "check", "create"]]);
  expect(stack.get("b")).toMatchObject({
    provider: stack.get("plain").provider,
    extensionRef: createHash("sha256").update(["addon", "1.0.0", "definitions"].join("\0")).digest("hex"),
    extension: { name: "addon", version: "1.0.0", value: Buffer.from("definitions").toString("base64") },
  });
  expect(stack.get("plain").extensionRef).toBeUndefined();
  expect(stack.journal.filter((change) => change.resource?.extension).map(({ kind }) => kind)).toEqual([
    "begin",
    "add",
  ]);

  await stack.up(widgets());
  expect(stack.journal).toEqual([]);
  await stack.refresh();
  expect(order()).toEqual(["parameterize", "read", "read"]);
  await stack.destroy();
  expect([order()[0], stack.ids]).toEqual(["parameterize", []]);
});

test.each([
  [WIDGET, "lab"],
  ["lab:addon:Widget", undefined],
])("an import of %s extends the base provider first, and keeps the extension", async (type, base) => {
  const { stack } = extensibleStack();
  stack.cloud.add("x", {});
  const extension = { name: "addon", version: "1.0.0", value: Buffer.from("definitions"), base };
  const { codes } = await stack.run({ kind: "import", imports: [{ type, name: "a", id: "x", extension }] });
  const methods = stack.cloud.requests.map(([method]) => method).filter((method) => /parameterize|read/.test(method));
  expect([codes, methods]).toEqual([[], ["parameterize", "read"]]);
  expect(stack.get("a")).toMatchObject({ provider: expect.stringContaining(":lab::"), extension: { name: "addon" } });
});

test("a new version of an extension changes no object, and is saved", async () => {
  const { stack } = extensibleStack();
  await stack.up(widgets());
  expect([(await stack.up(widgets("2.0.0"))).calls, stack.get("b").extension.version]).toEqual([[], "2.0.0"]);
});

test.each([
  ["invoke", (p, more) => p.monitor.invoke({ tok: "addon:index:find", ...more })],
  ["read", (p, more) => p.monitor.readResource({ type: WIDGET, name: "r", id: "x", parent: p.stack.urn, ...more })],
  ["read", (p, more) => p.monitor.existsResource({ type: WIDGET, id: "x", ...more })],
])("the provider is extended before an %s", async (method, use) => {
  const { stack, order } = extensibleStack();
  stack.cloud.add("x", {});
  const { codes } = await stack.up(async (p) => use(p, await addon(p)));
  expect([codes, order()]).toEqual([[], ["parameterize", method]]);
});

test("a component's provider of the base package serves the extension inside it", async () => {
  const { stack } = extensibleStack();
  await stack.up(async (p) => {
    const far = await p.provider("far", { region: "far" });
    const parent = await p.group("g", { providers: { lab: far.reference } });
    await p.item("a", {}, { type: WIDGET, parent, ...(await addon(p)) });
  });
  expect([...stack.cloud.objects.values()]).toMatchObject([{ region: "far" }]);
});

test("a provider that cannot be extended makes nothing", async () => {
  const stack = new TestStack();
  const { codes, calls } = await stack.up(async (p) => p.item("a", {}, { type: WIDGET, ...(await addon(p)) }));
  expect([codes, calls]).toEqual([["provider/wrong-package"], []]);
});
