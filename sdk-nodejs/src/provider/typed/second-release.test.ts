import { makeSecret, ONLY_SAVED_FORM_CHANGES } from "@purlin/protocol/values";
import { expect, test, vi } from "vitest";
import { drive } from "../test-support/drive.js";

const text = { type: "string" };
const kit = (type, purlin) => ({ ...type, language: { purlin } });
const rules = { type: "array", items: { $ref: "#/types/shop:index:Rule" } };
const inputs = {
  title: kit({ ...text, willReplaceOnChanges: true }, { renamedFrom: ["name"], required: true }),
  name: text,
  tier: kit({ ...text, default: "cold" }, { renamedFrom: ["level"] }),
  level: text,
  size: { type: "number" },
  rules: kit(rules, { unordered: true }),
};
const schema = {
  name: "shop",
  config: { variables: { zone: kit({ ...text, willReplaceOnChanges: true }, { renamedFrom: ["area"] }), area: text } },
  types: {
    "shop:index:Rule": {
      type: "object",
      properties: { cidr: kit(text, { savedAs: ["range"] }), ports: kit({ type: "array" }, { unordered: true }) },
    },
  },
  resources: {
    "shop:index:Crate": {
      aliases: [{ type: "shop:index:Box" }],
      inputProperties: inputs,
      properties: { ...inputs, url: kit(text, { savedAs: ["link"] }), token: text },
    },
  },
};
const firstRelease = {
  id: "1",
  inputs: { name: "a", level: "cold", rules: [{ range: "x" }] },
  outputs: { name: "a", level: "cold", rules: [{ range: "x" }], link: "u" },
};
const today = { title: "a", rules: [{ cidr: "x" }] };

async function start(more = {}, type = "Crate") {
  const Crate = {
    create: vi.fn(() => ({ id: "1", outputs: { url: "u" } })),
    update: vi.fn(),
    delete: vi.fn(),
    ...more,
  };
  const provider = await drive({ resources: { Crate } }, schema);
  return { ...provider, Crate, crate: provider.resource(type) };
}

test.each([
  ["today's names", today],
  ["the earlier names", { name: "a", level: "cold", rules: [{ cidr: "x" }] }],
])("state from before a rename has not changed, for a program with %s", async (_, given) => {
  const { crate } = await start();
  expect(await crate.diff(firstRelease, { ...given, __readsFormerNames: true })).toMatchObject({ changes: "none" });
});

test("for any other SDK, the state is rewritten with no call of the provider's code", async () => {
  const { crate, Crate } = await start();
  const diff = await crate.diff(firstRelease, today);
  expect(diff).toMatchObject({ changes: "some", diffs: [], replaces: [], stables: [ONLY_SAVED_FORM_CHANGES] });
  const updated = await crate.update(firstRelease, today);
  expect(updated.outputs).toEqual({ ...today, name: "a", tier: "cold", level: "cold", url: "u" });
  expect(Crate.update).not.toHaveBeenCalled();
  expect(await crate.diff(updated, today)).toMatchObject({ changes: "none" });
});

test("a real change across a rename is still seen", async () => {
  const { crate } = await start();
  expect(await crate.diff(firstRelease, { ...today, title: "b" })).toMatchObject({ replaces: ["title"] });
});

test("the earlier type is served, and the code sees today's names alone", async () => {
  const { crate, Crate } = await start({}, "Box");
  await crate.delete(firstRelease);
  const [{ inputs, outputs }] = Crate.delete.mock.calls[0];
  expect(inputs).toEqual({ ...today, tier: "cold" });
  expect(outputs).toEqual({ ...today, tier: "cold", url: "u" });
});

test("one of the names is required, two values are refused, and a default gives way", async () => {
  const { crate } = await start();
  await expect(crate.check({})).rejects.toThrow("title is required");
  await expect(crate.check({ title: "a", name: "b" })).rejects.toThrow("name is the earlier name of title");
  expect(await crate.check({ title: "a", tier: "cold", level: "hot" })).toMatchObject({ tier: "hot", level: "hot" });
});

test("ignoreChanges on a new name keeps the value that was saved under the old one", async () => {
  const { crate, client } = await start();
  const old = { id: "1", inputs: { name: "a", level: "hot" }, outputs: { name: "a", level: "hot" } };
  const news = await crate.check({ tier: "hot", __readsFormerNames: true }, old.inputs);
  const urn = "urn:pulumi:dev::proj::shop:index:Crate::it";
  const call = { urn, id: "1", olds: old.outputs, oldInputs: old.inputs, news, ignoreChanges: ["title"] };
  expect(await client.diff(call)).toMatchObject({ changes: "none" });
});

test("a renamed setting replaces nothing", async () => {
  const { client } = await start();
  const urn = "urn:pulumi:dev::proj::pulumi:providers:shop::default";
  expect(await client.diffConfig({ urn, olds: { area: "eu" }, news: { zone: "eu" } })).toMatchObject({
    changes: "none",
  });
  expect(await client.diffConfig({ urn, olds: { area: "eu" }, news: { zone: "us" } })).toMatchObject({
    replaces: ["zone"],
  });
  expect((await client.checkConfig({ urn, news: { area: "eu" } })).failures).toEqual([]);
});

const upgrades = [
  { inputs: ({ kilos, ...rest }) => ({ ...rest, size: kilos * 1000 }) },
  { outputs: ({ key, ...rest }, id) => ({ ...rest, token: `${id}/${key.toUpperCase()}` }) },
];
const versionZero = {
  id: "1",
  inputs: { title: "a", tier: "cold", kilos: 2 },
  outputs: { title: "a", tier: "cold", kilos: 2, key: makeSecret("k") },
};

test("upgrades run once each, in order, and keep secrets", async () => {
  const check = vi.fn();
  const { crate, Crate } = await start({ upgrades, check });
  const given = { title: "a", size: 2000 };
  expect(await crate.diff(versionZero, given)).toMatchObject({ diffs: [], stables: [ONLY_SAVED_FORM_CHANGES] });
  expect(check.mock.calls[0][0].previousInputs).toEqual({ ...given, tier: "cold" });
  const upgraded = await crate.update(versionZero, given);
  expect(upgraded.outputs).toMatchObject({ size: 2000, token: makeSecret("1/K"), __stateVersion: 2 });
  expect(upgraded.outputs).not.toHaveProperty("kilos");
  expect(Crate.update).not.toHaveBeenCalled();
  expect(await crate.diff(upgraded, given)).toMatchObject({ changes: "none" });
  expect(await crate.diff(await crate.create(given), given)).toMatchObject({ changes: "none" });
});

test("a lookup by ID is no saved state to upgrade", async () => {
  const read = vi.fn(() => ({ inputs: { title: "a" }, outputs: {} }));
  const { crate } = await start({ upgrades, read });
  const found = await crate.read({ id: "1", outputs: { __readsFormerNames: true } });
  expect([read.mock.calls[0][0].previous, found.inputs]).toEqual([undefined, { title: "a", __stateVersion: 2 }]);
});

test("state from a newer release, and an upgrade that returns nothing, stop the call", async () => {
  const { crate } = await start({ upgrades: [{ outputs: () => {} }] });
  await expect(crate.delete(versionZero)).rejects.toThrow("to version 1 failed: It must return an object");
  const newer = { ...versionZero, outputs: { __stateVersion: 2 } };
  await expect(crate.delete(newer)).rejects.toThrow("has version 2, and this release of shop knows only up to 1");
});

test("the order of an unordered list is no change, at any depth, in a diff or a refresh", async () => {
  const given = { title: "a", rules: [{ cidr: "x", ports: [1, 2] }, { cidr: "y" }] };
  const shuffled = { title: "a", rules: [{ cidr: "y" }, { ports: [2, 1], cidr: "x" }] };
  const { crate } = await start({ read: () => ({ inputs: shuffled, outputs: { url: "u" } }) });
  const made = await crate.create(given);
  expect(await crate.diff(made, shuffled)).toMatchObject({ changes: "none" });
  expect(await crate.read(made)).toEqual(made);
  const repeated = { title: "a", rules: [...given.rules, { cidr: "y" }] };
  expect(await crate.diff(made, repeated)).toMatchObject({ diffs: ["rules"] });
});

test.each([
  ["provider", { concurrency: 2 }, {}, 2],
  ["kind", { concurrency: 2 }, { concurrency: 1 }, 1],
])("a %s limits its calls at once", async (_, ofProvider, ofKind, most) => {
  let [running, peak] = [0, 0];
  async function create() {
    peak = Math.max(peak, ++running);
    await new Promise((resolve) => setImmediate(resolve));
    running--;
    return { id: "1", outputs: {} };
  }
  const { resource } = await drive({ ...ofProvider, resources: { Crate: { ...ofKind, create } } }, schema);
  await Promise.all(["a", "b", "c", "d"].map((name) => resource("Crate", name).create({ title: name })));
  expect(peak).toBe(most);
});
