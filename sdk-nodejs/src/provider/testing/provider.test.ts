import { expect, test } from "vitest";
import { secret } from "../../output/index.js";
import { PartialFailure } from "../partial-failure.js";
import { waitFor } from "../rest/wait-for.js";
import { testProvider } from "./index.js";

const text = { type: "string" };
const fixed = { ...text, willReplaceOnChanges: true };

function release(inputs, { type = "Box", aliases = [], settings = { token: text } } = {}) {
  const objects = new Map();
  const code = {
    create({ inputs, log }) {
      log.warn("Made it.");
      objects.set("1", inputs);
      if (inputs.note === "half") throw new PartialFailure("Half done", { id: "1" });
      return { id: "1", outputs: { url: "u" } };
    },
    read: ({ id }) => objects.get(id) && { inputs: objects.get(id), outputs: { url: "u" } },
    update: ({ id, inputs }) => void objects.set(id, inputs),
    delete: ({ id }) => objects.delete(id),
  };
  const schema = {
    name: "shop",
    config: { variables: settings },
    resources: { [`shop:index:${type}`]: { aliases, inputProperties: inputs, properties: { ...inputs, url: text } } },
    functions: { "shop:index:count": { outputs: { type: "number" } } },
  };
  const definition = { resources: { [type]: code }, functions: { count: () => objects.size } };
  return testProvider(definition, { schema, config: "token" in settings ? { token: "t" } : {} });
}

test("takes a resource through its life", async () => {
  const provider = await release({ name: fixed, note: text });
  const box = provider.resource("Box");
  expect((await box.check({ name: 1 })).failures).toMatchObject([{ property: "name" }]);
  await expect(box.create({ nmae: "a" })).rejects.toThrow('Did you mean "name"');
  const made = await box.create({ name: "a", note: secret("hush") });
  expect(made).toMatchObject({ id: "1", outputs: { note: "hush", url: "u" }, secretOutputs: ["note"] });
  expect(await box.diff({ name: "b" })).toMatchObject({ op: "replace", replace: ["name"] });
  await expect(box.update({ name: "b" })).rejects.toThrow("replaces");
  expect((await box.update({ name: "a", note: "x" })).inputs).toEqual({ name: "a", note: "x" });
  const twin = provider.resource("Box", "twin");
  expect((await twin.import("1")).inputs).toEqual({ name: "a", note: "x" });
  expect(await provider.call("count")).toBe(1);
  await box.delete();
  expect(await twin.read()).toBeUndefined();
  await expect(twin.import("1")).rejects.toThrow("no object");
  expect(provider.logs).toEqual(["warning: Made it."]);
});

test("keeps a resource whose create failed half way, for an update to finish", async () => {
  const box = (await release({ note: text })).resource("Box");
  await expect(box.create({ note: "half" })).rejects.toThrow("Half done");
  expect(box.saved.id).toBe("1");
  expect(await box.diff({ note: "half" })).toMatchObject({ op: "update" });
});

async function firstState() {
  const first = await release({ name: fixed });
  await first.resource("Box", "b").create({ name: secret("a") });
  return JSON.parse(JSON.stringify(first.exportState()));
}

test("an upgrade passes across renames, and its resources can be driven on", async () => {
  const title = { ...fixed, language: { purlin: { savedAs: ["name"] } } };
  const second = await release({ title }, { type: "Crate", aliases: [{ type: "shop:index:Box" }] });
  expect(await second.upgradeFrom(await firstState())).toMatchObject([{ type: "shop:index:Crate", op: "same" }]);
  const upgraded = await second.resource("Crate", "b").update({ title: secret("a") });
  expect(upgraded).toMatchObject({ outputs: { title: "a" }, secretOutputs: ["title"] });
});

test.each([
  ["a new default that replaces", [{ name: fixed, zone: { ...fixed, default: "eu" } }], "replaced, because of zone"],
  ["a lost type", [{ name: fixed }, { type: "Crate" }], "has no resource shop:index:Box"],
  ["a lost input", [{ title: fixed }], "name is not a known property"],
  ["a lost setting", [{ name: fixed }, { settings: { region: text } }], "has no setting shop:token"],
])("an upgrade fails on %s", async (_, next, message) => {
  await expect((await release(...next)).upgradeFrom(await firstState())).rejects.toThrow(message);
});

test("an upgrade takes an expected replacement, and refuses a state that proves nothing", async () => {
  const second = await release({ name: fixed, zone: { ...fixed, default: "eu" } });
  expect(await second.upgradeFrom(await firstState(), { replaces: ["b"] })).toMatchObject([{ op: "replace" }]);
  await expect(second.upgradeFrom({ deployment: { resources: [] } })).rejects.toThrow("no resource of the provider");
});

test("a timeout ends a wait, and the object is saved", async () => {
  const Box = { create: (request) => waitFor(() => false, { ...request, id: "1", delayMs: 1 }) };
  const provider = await testProvider(
    { resources: { Box } },
    { schema: { name: "shop", resources: { "shop:index:Box": {} } } },
  );
  const box = provider.resource("Box", "slow", { timeoutSeconds: 0.02 });
  await expect(box.create({})).rejects.toThrow();
  expect(box.saved.id).toBe("1");
});
