import { createHash } from "node:crypto";
import { ErrorResourceInitFailed } from "@purlin/protocol/messages";
import { RpcCode } from "@purlin/protocol/rpc";
import { containsSecret, revealSecrets, Secret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import savedV1 from "../fixtures/outputs-v1.json";
import { error, fakeBridge, URN } from "../test-support/fake-plugin.js";
import { block, computed, object, optional, required } from "../test-support/shapes.js";

const ITEM = {
  id: computed("string"),
  size: optional("number"),
  zone: optional("string"),
  tags: optional(["map", "string"]),
  label: optional(["set", "string"]),
  limits: block("list", { max_size: optional("number") }, { maxItems: 1 }),
};

const kinds = ({ detailedDiff }) =>
  Object.fromEntries(Object.entries(detailedDiff).map(([path, { kind }]) => [path, kind]));
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );

describe("diff", () => {
  const before = { size: 1, zone: "a", tags: { a_b: "1" }, labels: ["x", "y"], limits: { maxSize: 1 } };
  const plan = ({ prior, proposed }) => ({ state: proposed, replace: prior ? ["zone"] : [] });

  test.each([
    ["sees no change in a set's order or repeats", { labels: ["y", "x", "y"] }, {}],
    ["does not replace for an attribute that has not changed", { size: 2 }, { size: "update" }],
    ["replaces where the plan says so", { zone: "b", size: 2 }, { zone: "updateReplace", size: "update" }],
    ["names map keys as they are", { tags: { "c.d": "1" } }, { "tags.a_b": "delete", 'tags["c.d"]': "add" }],
    ["looks inside a lone block", { limits: { maxSize: 2 } }, { "limits.maxSize": "update" }],
    ["sees a lone block go", { limits: null }, { limits: "delete" }],
    ["takes an unknown for a change", { zone: UNKNOWN }, { zone: "updateReplace" }],
    ["updates a value that has only become secret", { zone: new Secret("a") }, { zone: "update" }],
  ])("%s", async (_name, change, expected) => {
    const { create, diff } = await fakeBridge(ITEM, { plan });
    const result = await diff((await create(before)).properties, { ...before, ...change });
    expect(kinds(result)).toEqual(expected);
    expect(result.changes).toBe(Object.keys(expected).length > 0 ? "some" : "none");
    expect(result.deleteBeforeReplace).toBe(true);
  });

  test("shows what the provider recomputes only when nothing else changes", async () => {
    const restamp = ({ prior, proposed }) => ({ state: { ...proposed, stamp: prior ? UNKNOWN : "1" } });
    const { create, diff } = await fakeBridge({ ...ITEM, stamp: computed("string") }, { plan: restamp });
    const { properties } = await create({ size: 1 });
    expect(kinds(await diff(properties, { size: 2 }))).toEqual({ size: "update" });
    expect(kinds(await diff(properties, { size: 1 }))).toEqual({ stamp: "update" });
  });

  test("names a value that the provider plans beside another change, and the sets", async () => {
    const retag = ({ prior, proposed }) => ({ state: { ...proposed, all: prior ? "new" : "old" } });
    const { create, diff } = await fakeBridge({ ...ITEM, all: computed("string") }, { plan: retag });
    const result = await diff((await create(before)).properties, { ...before, size: 2 });
    expect(kinds(result)).toEqual({ size: "update", all: "update" });
    expect(result.stables).toEqual(["__set:labels"]);
  });

  test.each([[["size", "tags", "limits"]], [["*"]], [["size", "tags.*", "limits.maxSize"]]])(
    "ignores drift in %j",
    async (paths) => {
      const { create, diff } = await fakeBridge(ITEM);
      const { properties } = await create({ size: 9, tags: { a: "9", b: "9" }, limits: { maxSize: 9 } });
      const news = { size: 1, tags: { a: "1" }, limits: { maxSize: 1 } };
      expect(await diff(properties, news, { ignoreChanges: paths })).toMatchObject({ changes: "none" });
    },
  );
});

describe("check", () => {
  test.each([
    [{ sise: 1 }, "sise", 'Did you mean "size"?'],
    [{ limits: { max_size: 1 } }, "limits.max_size", 'Did you mean "maxSize"?'],
    [{ size: "big" }, "size", "Expected a number, but got a string."],
    [{ labels: [{}] }, "labels[0]", "Expected a string, but got an object."],
    [{ id: "mine" }, "id", "The provider sets this property"],
    [{ limits: [{}, {}] }, "limits", "at most 1"],
  ])("refuses %j", async (news, property, reason) => {
    const { bridge } = await fakeBridge(ITEM);
    expect((await bridge.check({ urn: URN, news })).failures).toEqual([
      { property, reason: expect.stringContaining(reason) },
    ]);
  });

  test("words the provider's diagnostics in the program's names, with no secret", async () => {
    const diagnostics = [
      error('max_size is "hunter22"', "limits", 0, "max_size"),
      { ...error("Old", "label", 3), severity: "warning" },
    ];
    const { bridge, warnings } = await fakeBridge(ITEM, { validate: () => ({ diagnostics }) });
    const { failures } = await bridge.check({ urn: URN, news: { zone: new Secret("hunter22") } });
    expect(failures).toEqual([{ property: "limits.maxSize", reason: 'maxSize is "[secret]"' }]);
    expect(warnings).toEqual(["labels: Old"]);
  });

  test("makes up a required name once, and leaves an optional one to the provider", async () => {
    const { check } = await fakeBridge({ name: required("string") });
    const first = await check({});
    expect(first.name).toMatch(/^thing-[0-9a-f]{7}$/);
    expect(await check({}, first)).toEqual(first);
    const lenient = await fakeBridge({ name: optional("string") });
    expect(await lenient.check({}, { name: "chosen" })).toEqual({});
    expect(await lenient.check({}, first)).toEqual(first);
  });
});

describe("pulumi:autonaming", () => {
  const autonaming = { mode: "propose", proposedName: "dev-thing" };
  const chosen = optional("string", { computed: true });

  test.each([
    ["name", { name: chosen, name_prefix: chosen }],
    ["bucket", { bucket: chosen, bucket_prefix: chosen }],
  ])("gives a new resource an optional %s, which it then keeps", async (key, fields) => {
    const { bridge, check } = await fakeBridge(fields);
    const checked = async (request) => (await bridge.check({ urn: URN, autonaming, news: {}, ...request })).inputs;
    const first = await checked({});
    expect(first[key]).toBe("dev-thing");
    expect(await check({}, first)).toEqual(first);
    expect(await checked({ oldOutputs: { [key]: "terraform-1" } })).toEqual({});
    expect(await checked({ news: { [`${key}Prefix`]: "p" } })).toEqual({ [`${key}Prefix`]: "p" });
  });

  test("says once why it does not apply to a type", async () => {
    const { bridge, warnings } = await fakeBridge(ITEM);
    for (const urn of [URN, `${URN}2`]) await bridge.check({ urn, autonaming, news: {} });
    expect(warnings).toEqual([expect.stringContaining("has no `name` input")]);
  });
});

describe("secrets", () => {
  test("sends write-only values to the provider, and gives the engine none to save", async () => {
    const fields = {
      ...ITEM,
      auth: block("list", { key_wo: optional("string", { writeOnly: true }) }, { maxItems: 1 }),
    };
    const { check, create, seen } = await fakeBridge(fields);
    const news = { auth: { keyWo: "hunter22" } };
    expect(await check(news)).toEqual({ auth: {} });
    const { properties } = await create(news);
    expect(seen.apply[0].config.auth).toEqual([{ key_wo: "hunter22" }]);
    expect(JSON.stringify(revealSecrets(properties))).not.toContain("hunter22");
  });

  test("marks sensitive attributes, secret inputs, and copies of either", async () => {
    const fields = {
      ...ITEM,
      token: computed("string", { sensitive: true }),
      url: computed("string"),
      code: computed("string"),
    };
    const apply = ({ planned }) => ({
      state: { ...planned, id: "1", token: "t0ken!", url: "db://t0ken!@host", code: btoa("hunter22") },
    });
    const { create } = await fakeBridge(fields, { apply });
    const { properties } = await create({
      size: new Secret(1),
      zone: "a",
      tags: { open: "x", shut: new Secret("hunter22") },
    });
    expect(Object.keys(properties).filter((key) => containsSecret(properties[key]))).toEqual([
      "code",
      "size",
      "tags",
      "token",
      "url",
      "__meta",
    ]);
    expect(properties.tags).toEqual({ open: "x", shut: new Secret("hunter22") });
  });

  test("marks what is made from a secret input or setting", async () => {
    const fields = { ...ITEM, sum: computed("string"), url: computed("string"), other: computed("string") };
    const sum = createHash("sha1").update("hunter22").digest("hex");
    const apply = ({ planned }) => ({ state: { ...planned, id: "1", sum, url: "db://t0k%20en@host", other: "plain" } });
    const settings = { token: optional("string", { sensitive: true }) };
    const { create } = await fakeBridge(fields, { apply, settings, given: { token: "t0k en" } });
    const { properties } = await create({ zone: new Secret("hunter22") });
    expect(properties).toMatchObject({ sum: new Secret(sum), url: expect.any(Secret), other: "plain" });
  });

  test.each([
    ['{"token":"anything"}', true],
    ['{"e2bfb730-ecaa-11e6-8f88-34363bc7c4c0":{"create":60},"schema_version":"1"}', false],
  ])("takes the private data %s for a secret: %s", async (notes, isSecret) => {
    const { create } = await fakeBridge(ITEM, { apply: ({ planned }) => ({ state: planned, private: notes }) });
    expect(containsSecret((await create({})).properties.__meta)).toBe(isSecret);
  });

  test.each([
    ["ends in a line break", "hunter22\n", "hunter22\n"],
    ["is quoted by Go", 'hunter\x01\u00a0"22', String.raw`hunter\x01\u00a0\"22`],
    ["is in Go's JSON", "hunter<&>22", String.raw`hunter\u003c\u0026\u003e22`],
    ["was normalized", "cafe\u0301-hunter", "caf\u00e9-hunter"],
  ])("masks a secret in a diagnostic that %s", async (_name, secret, quoted) => {
    const { bridge } = await fakeBridge(ITEM, { validate: () => ({ diagnostics: [error(`Bad: ${quoted}`)] }) });
    const { failures } = await bridge.check({ urn: URN, news: { zone: new Secret(secret) } });
    expect(failures[0].reason).toBe("Bad: [secret]");
  });

  test("renames no word of a value that a diagnostic quotes", async () => {
    const { bridge } = await fakeBridge(ITEM, { validate: () => ({ diagnostics: [error("Bad: my max_size")] }) });
    expect((await bridge.check({ urn: URN, news: { zone: "my max_size" } })).failures[0].reason).toContain("max_size");
  });

  test("names no key of a secret map in a diff", async () => {
    const { create, diff } = await fakeBridge(ITEM);
    const { properties } = await create({ tags: new Secret({ first: "1" }) });
    expect(kinds(await diff(properties, { tags: new Secret({ second: "1" }) }))).toEqual({ tags: "update" });
  });

  test("never uses a sensitive id as the ID", async () => {
    const { create } = await fakeBridge({ id: computed("string", { sensitive: true }) });
    expect(await create({})).toMatchObject({ id: "missing ID", properties: { itemId: new Secret("made") } });
  });

  test("makes a function's result secret when an argument is", async () => {
    const { bridge } = await fakeBridge({ id: computed("string"), zone: optional("string") });
    const invoke = async (zone) => (await bridge.invoke({ tok: "shop:index/getItem:getItem", args: { zone } })).return;
    expect(await invoke("a")).toEqual({ id: "found", zone: "a" });
    expect(await invoke(new Secret("a"))).toEqual({ id: new Secret("found"), zone: new Secret("a") });
  });
});

describe("failures", () => {
  const diagnostics = [error("Out of stock")];

  test("keeps what a failed create made, and replaces it next time", async () => {
    const { create, diff } = await fakeBridge(
      { ...ITEM, url: computed("string") },
      {
        apply: ({ planned }) => ({ state: { ...planned, id: "half" }, diagnostics }),
      },
    );
    const saved = (await failureOf(create({ size: 1 }))).detail(ErrorResourceInitFailed);
    expect(saved).toMatchObject({ id: "half", reasons: ["Out of stock"] });
    expect(saved.properties).not.toHaveProperty("url");
    expect(await diff(saved.properties, { size: 1 })).toMatchObject({ replaces: ["id"] });
  });

  test.each([
    ["nothing", () => ({})],
    ["a failed call", () => expect.fail("The answer was too large.")],
  ])("leaves a create pending that answers with %s", async (_name, apply) => {
    const { create } = await fakeBridge(ITEM, { apply });
    await expect(create({})).rejects.toMatchObject({ code: RpcCode.unavailable });
  });

  test("deletes nothing that a read does not find", async () => {
    const { bridge, seen } = await fakeBridge(ITEM, { read: () => ({}) });
    await bridge.delete({ urn: URN, properties: { id: "1" } });
    expect(seen.apply).toBeUndefined();
  });

  test("saves what is read after a failed update, and not what the provider claims", async () => {
    const apply = ({ prior, planned }) => ({ state: { ...planned, id: "1" }, diagnostics: prior ? diagnostics : [] });
    const { create, update } = await fakeBridge(ITEM, {
      apply,
      read: ({ state }) => ({ state: { ...state, zone: "b" } }),
    });
    const failure = await failureOf(update((await create({ size: 1, zone: "a" })).properties, { size: 2, zone: "b" }));
    expect(failure.detail(ErrorResourceInitFailed).properties).toMatchObject({ size: 1, zone: "b" });
  });

  test.each([
    ["an error and no state", () => ({ diagnostics }), "Out of stock"],
    ["state and no error", ({ prior }) => ({ state: prior }), "kept the resource"],
  ])("fails a delete that gives %s", async (_name, apply, message) => {
    const { bridge } = await fakeBridge(ITEM, { apply });
    await expect(bridge.delete({ urn: URN, properties: { id: "1" } })).rejects.toThrow(message);
  });

  test("never applies a plan that asks for replacement", async () => {
    const { update, seen } = await fakeBridge(ITEM, {
      plan: ({ proposed }) => ({ state: proposed, replace: ["zone"] }),
    });
    await expect(update({ id: "1", zone: "a" }, { zone: "b" })).rejects.toThrow("wants to replace");
    expect(seen.apply).toBeUndefined();
  });

  test("asks the provider to stop when the run is cancelled", async () => {
    const { bridge, seen } = await fakeBridge(ITEM);
    await bridge.cancel({});
    expect(seen.stop).toHaveLength(1);
  });
});

describe("saved state", () => {
  test("is upgraded by its old attribute names, which the new schema does not have", async () => {
    const { bridge, seen } = await fakeBridge(ITEM, { version: 2, upgrade: () => ({ state: { id: "a1" } }) });
    await bridge.read({ urn: URN, id: "a1", properties: savedV1 });
    expect(seen.upgrade[0]).toEqual({
      version: 1,
      json: {
        id: "a1",
        rule: [{ from_port: 80 }],
        limits: [{ max_size: 5 }],
        backup: [],
        tags: { costCenter: "x" },
        extra: { type: ["object", { anyKey: ["tuple", ["number"]] }], value: { anyKey: [1] } },
        port_2: 2,
      },
    });
    expect(seen.read[0].private).toBe("notes");
  });

  test.each([
    ["fills in more", { version: 1, upgrade: () => ({ state: { id: "1", zone: "a" } }) }, { id: "1" }, "zone"],
    ["has dropped an attribute", {}, { id: "1", zone: "a", place: "a" }, "place"],
  ])("is written again, with nothing applied, when a newer provider %s", async (_name, options, olds, key) => {
    const { diff, update, seen } = await fakeBridge(ITEM, options);
    expect(kinds(await diff(olds, { zone: "a" }))).toEqual({ [key]: "update" });
    const { properties } = await update(olds, { zone: "a" });
    expect(await diff(properties, { zone: "a" })).toMatchObject({ changes: "none" });
    expect(seen.apply).toBeUndefined();
  });

  test("is read as Pulumi's bridge leaves it", async () => {
    const { diff } = await fakeBridge(ITEM);
    const olds = { id: "1", labels: ["x"], limits: { maxSize: 1 }, __pulumi_raw_state_delta: { obj: {} } };
    expect(await diff(olds, { labels: ["x"], limits: { maxSize: 1 }, __defaults: [] })).toMatchObject({
      changes: "none",
    });
  });

  test.each([
    ['{"schema_version":"7"}', "A newer version of the provider"],
    ['{"purlin":2}', "A newer version of Purlin"],
    ["{", "is not JSON"],
  ])("is refused with the __meta %s", async (__meta, message) => {
    const { diff } = await fakeBridge(ITEM);
    await expect(diff({ id: "1", __meta }, {})).rejects.toThrow(message);
  });

  test("keeps a resource with no id under the ID that it has", async () => {
    const { bridge, create } = await fakeBridge({ size: optional("number") });
    const { id, properties } = await create({ size: 1 });
    expect(await bridge.read({ urn: URN, id, properties })).toMatchObject({ id: "missing ID", properties });
  });
});

test("gives the engine an ID that has another name as a property, and the provider only its own attribute", async () => {
  const { bridge, create, seen } = await fakeBridge({ id: optional("number") });
  const { id, properties } = await create({ itemId: 7 });
  expect([id, properties.id, properties.itemId]).toEqual(["7", "7", 7]);
  await bridge.read({ urn: URN, id, properties });
  expect(seen.upgrade[0].json).toEqual({ id: 7 });
});

describe("a resource's identity", () => {
  const identity = { version: 1, shape: object({ item_key: optional("string") }) };
  const making = (values) => ({
    identity,
    apply: ({ prior, planned }) => ({ state: planned, identity: prior ? undefined : values }),
  });

  test("goes back to the provider with each update, read and delete", async () => {
    const { bridge, create, update, seen } = await fakeBridge(ITEM, making({ item_key: "k" }));
    const { properties } = await update((await create({ size: 1 })).properties, { size: 2 });
    await bridge.read({ urn: URN, id: "made", properties });
    await bridge.delete({ urn: URN, properties });
    const calls = [seen.plan[1], seen.apply[1], seen.read[0], seen.apply[2]];
    expect(calls.map((call) => call.identity)).toEqual(Array(4).fill({ item_key: "k" }));
  });

  test("is not kept when it is all nulls, and is secret beside a secret", async () => {
    const empty = await fakeBridge(ITEM, making({ item_key: null }));
    expect((await empty.create({})).properties.__meta).not.toContain("identity");
    const named = await fakeBridge(ITEM, making({ item_key: "k" }));
    expect((await named.create({ zone: new Secret("k") })).properties.__meta).toBeInstanceOf(Secret);
  });

  test.each([
    ["is read from state", 1, { item_key: "a1" }],
    ["is upgraded by a newer provider", 2, { item_key: "1/a1" }],
    ["is kept from an older provider", 0, undefined],
  ])("%s", async (_name, version, expected) => {
    const { bridge, seen } = await fakeBridge(ITEM, {
      version: 1,
      identity: { ...identity, version },
      upgradeIdentity: (old) => ({ identity: { item_key: `${old.version}/${old.json.item_key}` } }),
    });
    await bridge.read({ urn: URN, id: "a1", properties: savedV1 });
    expect(seen.read[0].identity).toEqual(expected);
  });
});

test("replaces a resource when the provider asks for it because of a write-only value", async () => {
  const plan = ({ prior, proposed }) => ({ state: { ...proposed, key_wo: null }, replace: prior ? ["key_wo"] : [] });
  const { create, diff } = await fakeBridge({ ...ITEM, key_wo: optional("string", { writeOnly: true }) }, { plan });
  const { properties } = await create({ keyWo: "first" });
  expect(kinds(await diff(properties, { keyWo: "second" }))).toEqual({ keyWo: "updateReplace" });
});

test("imports the fewest inputs that validate and plan no change", async () => {
  const fields = { ...ITEM, zone_prefix: optional("string", { computed: true }), public: optional("bool") };
  const state = { id: "1", size: 0, zone: "a", zone_prefix: "p", tags: {}, public: false, limits: [] };
  const { bridge } = await fakeBridge(fields, {
    import: () => ({ state }),
    validate: ({ config }) => ({
      diagnostics: config.zone_prefix ? [error("Conflict", "zone"), error("Conflict", "zone_prefix")] : [],
    }),
    plan: ({ proposed }) => ({
      state: { ...proposed, size: proposed.size ?? 0, tags: {}, public: proposed.public ?? true },
    }),
  });
  expect((await bridge.read({ urn: URN, id: "1" })).inputs).toEqual({ zone: "a", public: false });
});

test("passes customTimeouts on without making them a change, and warns where there are none", async () => {
  const timeouts = block("single", { create: optional("string"), delete: optional("string") });
  const { bridge, create, diff, update, seen, warnings } = await fakeBridge({ ...ITEM, timeouts });
  const { properties } = await create({}, { timeout: 90 });
  expect(await diff(properties, {})).toMatchObject({ changes: "none" });
  await bridge.delete({ urn: URN, properties, timeout: 5 });
  expect([seen.apply[0].config.timeouts.create, seen.apply[1].prior.timeouts.delete]).toEqual(["90s", "5s"]);
  await update(properties, { size: 1 }, { timeout: 5 });
  expect(warnings).toEqual([expect.stringContaining("customTimeouts.update has no effect")]);
});

describe("settings", () => {
  const settings = {
    port: optional("number"),
    note: optional("string"),
    endpoint: block("list", { base_url: optional("string") }),
    features: block("list", {}, { required: true, minItems: 1, maxItems: 1 }),
  };

  test("are parsed from the text that config holds", async () => {
    const given = { version: "1.0.0", port: "80", note: "[1]", endpoints: new Secret('[{"baseUrl":"x"}]') };
    const { seen } = await fakeBridge(ITEM, { settings, given });
    expect(seen.configure[0].config).toEqual({ port: 80, note: "[1]", endpoint: [{ base_url: "x" }], features: [{}] });
  });

  test("that are required are left to the provider, which may find them in its environment", async () => {
    const needy = { address: required("string"), login: block("list", { user: required("string") }) };
    const { seen } = await fakeBridge(ITEM, { settings: needy, given: { logins: "[{}]" } });
    expect(seen.configure[0].config).toEqual({ address: null, login: [{ user: null }] });
    const validateSettings = () => ({ diagnostics: [error("Missing", "address")] });
    await expect(fakeBridge(ITEM, { settings: needy, validateSettings })).rejects.toThrow("address: Missing");
  });

  test("keep the provider from being called while they are unknown", async () => {
    const { create, seen } = await fakeBridge(ITEM, { settings, given: { port: UNKNOWN } });
    expect((await create({ size: 1 }, { preview: true })).properties).toEqual({ size: 1 });
    expect(Object.keys(seen)).toEqual(["validate"]);
  });
});
