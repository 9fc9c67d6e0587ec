import { Secret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test, vi } from "vitest";
import { PartialFailure } from "../partial-failure.js";
import type { ResourceDefinition } from "../resource-definition.js";
import { drive, savedBy } from "../test-support/drive.js";
import type { PackageSchema } from "./schema.js";

const text = { type: "string" };
const inputProperties = {
  region: { ...text, willReplaceOnChanges: true },
  label: text,
  disks: { type: "array", items: { $ref: "#/types/shop:index:Disk" } },
};
const schema: PackageSchema = {
  name: "shop",
  config: {
    variables: {
      account: { ...text, willReplaceOnChanges: true },
      retries: { type: "integer" },
      token: { ...text, secret: true, defaultInfo: { environment: ["TOKEN"] } },
    },
  },
  types: {
    "shop:index:Disk": {
      type: "object",
      properties: { kind: { ...text, willReplaceOnChanges: true }, size: { type: "number" } },
    },
  },
  resources: {
    "shop:index:Box": {
      inputProperties,
      properties: { ...inputProperties, url: text, etag: text, key: { ...text, secret: true } },
    },
  },
  functions: { "shop:dns:find": { inputs: { properties: { name: text }, required: ["name"] }, outputs: text } },
};

async function box(methods: Partial<ResourceDefinition<any, any>> = {}, options = {}) {
  const Box = { create: () => ({ id: "b1", outputs: { url: "u", etag: "1" } }), update() {}, ...methods };
  const provider = await drive({ resources: { Box } }, schema, options);
  return { ...provider, ...provider.resource("Box") };
}

const unsetSettings = { version: 1, values: { account: null, retries: null } };

describe("secrets", () => {
  test("arrive in the clear, and come back on inputs, marked outputs and outputs that quote them", async () => {
    const { create } = await box({
      create: ({ inputs, secretInputs }) => ({
        id: "b1",
        outputs: { url: `https://${inputs.label}`, etag: [...secretInputs].join(), key: "k" },
      }),
    });
    expect((await create({ region: "eu", label: new Secret("hunter2") })).outputs).toStrictEqual({
      __settings: unsetSettings,
      region: "eu",
      label: new Secret("hunter2"),
      url: new Secret("https://hunter2"),
      etag: "label",
      key: new Secret("k"),
    });
  });

  test("are masked in errors and logs, those of the settings too", async () => {
    const create = ({ inputs, log }: any) => {
      log.info(`using ${inputs.label}`);
      throw new Error("refused", { cause: new Error("bad token t0ps3cret") });
    };
    const provider = await box({ create }, { env: { TOKEN: "t0ps3cret" } });
    await expect(provider.create({ label: new Secret("hunter2") })).rejects.toThrow("refused: bad token [secret]");
    expect(provider.logs).toEqual(["info: using [secret]"]);
  });

  test("survive a check that rewrites them, and a refresh that finds them changed", async () => {
    const { create, read } = await box({
      check: ({ inputs }) => ({ inputs: { label: inputs.label.toUpperCase() } }),
      create: () => ({ id: "b1", outputs: { etag: "1" }, secretOutputs: ["etag"] }),
      read: () => ({ inputs: { label: "drifted" }, outputs: { etag: "2" } }),
    });
    const made = await create({ label: new Secret("a") });
    expect(made.inputs).toStrictEqual({ label: new Secret("A") });
    expect((await read(made))?.outputs).toStrictEqual({
      label: new Secret("drifted"),
      etag: new Secret("2"),
      __settings: unsetSettings,
    });
  });

  test("a value that only became secret is saved again, with no replacement and no call", async () => {
    const update = vi.fn();
    const provider = await box({ update });
    const made = await provider.create({ region: "eu" });
    const next = { region: new Secret("eu") };
    expect(await provider.diff(made, next)).toMatchObject({ changes: "some", replaces: [] });
    expect((await provider.update(made, next)).outputs).toStrictEqual({
      ...next,
      url: "u",
      etag: "1",
      __settings: unsetSettings,
    });
    expect(update).not.toHaveBeenCalled();
  });
});

test("a preview calls none of the author's code with an unknown, and keeps stable outputs", async () => {
  const hooks = { check: vi.fn(), diff: vi.fn(), update: vi.fn() };
  const provider = await box({ ...hooks, stableOutputs: ["url"] });
  const planned = await provider.create({ region: "eu", label: UNKNOWN }, { preview: true });
  expect(planned).toMatchObject({
    id: "",
    outputs: { region: "eu", label: UNKNOWN, url: UNKNOWN, key: new Secret(UNKNOWN) },
  });
  const saved = { id: "b1", inputs: { label: "a" }, outputs: { label: "a", url: "u", etag: "1" } };
  expect(await provider.diff(saved, { label: UNKNOWN })).toMatchObject({ changes: "some", diffs: ["label"] });
  expect((await provider.update(saved, { label: UNKNOWN }, { preview: true })).outputs).toMatchObject({
    url: "u",
    etag: UNKNOWN,
  });
  expect(Object.values(hooks).flatMap((hook) => hook.mock.calls)).toEqual([]);
});

const disks = (kind: string, size: number) => ({ disks: [{ kind, size }] });

test.each([
  ["nothing", {}, {}, { changes: "none" }],
  ["an ordinary input", { label: "b" }, {}, { diffs: ["label"], replaces: [] }],
  ["a removed input", { label: null }, {}, { diffs: ["label"], replaces: [] }],
  [
    "a replacing input",
    { region: "us" },
    { deleteBeforeReplace: true },
    { replaces: ["region"], deleteBeforeReplace: true },
  ],
  ["an unknown replacing input", { region: UNKNOWN }, {}, { replaces: ["region"] }],
  ["an ordinary nested input", disks("ssd", 2), {}, { diffs: ["disks"], replaces: [] }],
  ["a replacing nested input", disks("hdd", 1), {}, { replaces: ["disks"] }],
  ["an unknown that may hold a replacing input", { disks: UNKNOWN }, {}, { replaces: ["disks"] }],
  ["any input, with no update", { label: "b" }, { update: undefined }, { replaces: ["label"] }],
  [
    "an input that the author calls the same",
    { region: "EU" },
    { diff: () => ({ changed: [] }) },
    { changes: "none", replaces: [] },
  ],
])("diffs a change of %s", async (_name, change, methods, expected) => {
  const { create, diff } = await box(methods);
  const inputs = { region: "eu", label: "a", ...disks("ssd", 1) };
  expect(await diff(await create(inputs), { ...inputs, ...change })).toMatchObject(expected);
});

describe("partial failures", () => {
  const create = () => Promise.reject(new PartialFailure("not ready", { id: "b1", outputs: { url: "u" } }));

  test("are saved, and the next update gets every input as changed", async () => {
    const update = vi.fn();
    const provider = await box({ create, update });
    const inputs = { region: "eu" };
    const saved = (await savedBy(provider.create(inputs)))!;
    expect(saved).toMatchObject({ id: "b1", reasons: ["not ready"], properties: { region: "eu", url: "u" } });
    const half = { id: "b1", inputs, outputs: saved.properties };
    expect(await provider.diff(half, inputs)).toMatchObject({ changes: "some", replaces: [] });
    const mended = await provider.update(half, inputs);
    expect(update.mock.calls[0][0].changed).toEqual(["region"]);
    expect(await provider.diff(mended, inputs)).toMatchObject({ changes: "none" });
  });

  test("replace a resource that has no update", async () => {
    const provider = await box({ create, update: undefined });
    const outputs = (await savedBy(provider.create({})))!.properties;
    expect((await provider.diff({ id: "b1", inputs: {}, outputs }, {})).replaces).toHaveLength(1);
  });

  const cycle: any = {};
  cycle.me = cycle;
  test.each([[new Date(0)], [new Map()], [10n], [Number.NaN], [cycle]])(
    "an output of %o does not lose the resource",
    async (etag) => {
      const provider = await box({ create: () => ({ id: "b1", outputs: { url: "u", etag } }) });
      expect(await savedBy(provider.create({}))).toMatchObject({
        id: "b1",
        properties: { url: "u" },
        reasons: [expect.stringContaining(" as etag")],
      });
    },
  );

  test("any other error saves nothing", async () => {
    const provider = await box({ create: () => Promise.reject(new Error("no")) });
    expect(await savedBy(provider.create({}))).toBeUndefined();
  });
});

test("a refresh keeps inputs that cannot be read, and an import needs `read`", async () => {
  const provider = await box({
    read: ({ id }) => (id === "b1" ? { inputs: { label: undefined }, outputs: {} } : undefined),
  });
  const made = await provider.create({ region: "eu", label: "a" });
  expect((await provider.read(made))?.inputs).toEqual({ region: "eu" });
  expect(await provider.read({ id: "gone" })).toBeUndefined();
  const blind = await box();
  expect(await blind.read(made)).toEqual(made);
  await expect(blind.read({ id: "b1" })).rejects.toThrow(/cannot be imported/);
});

test("the signal aborts on a timeout and on a cancel", async () => {
  const create = ({ signal }: any) =>
    new Promise<never>((_, reject) =>
      signal.aborted ? reject(signal.reason) : signal.addEventListener("abort", () => reject(signal.reason)),
    );
  const provider = await box({ create });
  await expect(provider.create({}, { timeout: 0.01 })).rejects.toThrow(/timeout of 0.01 seconds/);
  const running = provider.create({});
  await provider.client.cancel({});
  await expect(running).rejects.toThrow(/cancelled/);
});

describe("settings", () => {
  test("are decoded, and a class gets the client that they make", async () => {
    class Box {
      constructor(readonly client: object) {}
      create() {
        return { id: JSON.stringify(this.client), outputs: {} };
      }
    }
    const config = { account: "007", retries: "3", version: "1.0.0" };
    const { resource } = await drive({ configure: (settings) => settings, resources: { Box } }, schema, { config });
    expect(JSON.parse((await resource("Box").create({})).id)).toEqual({ account: "007", retries: 3 });
  });

  test("are checked, compared, and not saved when they come from the environment", async () => {
    const { client } = await box({}, { env: { TOKEN: "t0ps3cret" } });
    const { inputs, failures } = await client.checkConfig({ news: { retries: "many" } });
    expect(inputs).toEqual({ retries: "many" });
    expect(failures[0].reason).toMatch(/shop:retries must be a number.*purlin config set shop:retries/);
    const changed = await client.diffConfig({
      olds: { account: "a", retries: "1" },
      news: { account: "b", retries: "2" },
    });
    expect(changed).toMatchObject({ diffs: ["account", "retries"], replaces: ["account"] });
  });

  test("that are unknown keep `configure` from running", async () => {
    const configure = vi.fn();
    const { resource } = await drive({ configure, resources: { Box: { create: vi.fn() } } }, schema, {
      config: { account: UNKNOWN },
    });
    expect((await resource("Box").create({ region: "eu" }, { preview: true })).outputs.region).toBe("eu");
    expect(configure).not.toHaveBeenCalled();
  });
});

test("a function is checked, and a secret argument makes its result secret", async () => {
  const { client } = await drive({ functions: { "dns/find": ({ name }) => `${name.length}` } }, schema);
  const call = (args: any) => client.invoke({ tok: "shop:dns:find", args });
  expect(Object.values((await call({ name: "abc" })).return)).toEqual(["3"]);
  expect(Object.values((await call({ name: new Secret("abc") })).return)).toStrictEqual([new Secret("3")]);
  expect((await call({})).failures).toEqual([{ property: "name", reason: "name is required." }]);
  await expect(client.invoke({ tok: "shop:dns:fnid" })).rejects.toThrow(/Did you mean "shop:dns:find"/);
});

test.each(["outputs", "returnType"])("a result that %s names as an object type is sent as its fields", async (key) => {
  const functions = { "shop:index:disk": { [key]: { $ref: "#/types/shop:index:Disk" } } };
  const { client } = await drive({ functions: { disk: () => ({ size: 2 }) } }, { ...schema, functions });
  expect((await client.invoke({ tok: "shop:index:disk" })).return).toEqual({ size: 2 });
});
