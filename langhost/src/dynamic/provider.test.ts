import { ErrorResourceInitFailed } from "@purlin/protocol/messages";
import { RpcCode } from "@purlin/protocol/rpc";
import { makeSecret, revealSecrets } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { PROVIDER_STUB } from "../../../sdk-nodejs/src/dynamic/declaration.js";
import { output, secret } from "../../../sdk-nodejs/src/index.js";
import { callProvider } from "./call.js";
import savedV2 from "./fixtures/format-2.json";
import { launchDynamicProvider } from "./provider.js";
import { formatStored, packProgram, parseStored } from "./stored.js";

const urn = "urn:pulumi:dev::proj::pulumi-nodejs:dynamic:Resource::a";
const info = { kind: "Thing", siblings: [], callers: [], inputNames: [] };
const configIn = (region: string, token: string) => ({
  values: { "proj:region": region, "proj:token": token },
  secretKeys: ["proj:token"],
});
const programUnder = (config) => packProgram({ entry: "index.js", files: {}, config });

/** `ranUnder` gets the config of the program whose provider each call reaches. */
function launch(provider: object, today = configIn("south", "new-token")) {
  const ranUnder: object[] = [];
  const siteUnder = (config) => ({
    describe: async () => info,
    storeProgram: async () => programUnder(config),
    invoke(call) {
      ranUnder.push(config.values);
      return callProvider({ ...provider, region: config.values["proj:region"] } as never, call);
    },
  });
  const live = siteUnder(today);
  const replays = { running: 0, most: 0 };
  const replay = (_engine, { config }) => {
    replays.most = Math.max(replays.most, ++replays.running);
    return { site: Promise.resolve(siteUnder(config)), stop: async () => void replays.running-- };
  };
  const access = { projectDir: "/", declaresProviders: true, live: () => live, replay } as never;
  const stack = { project: "proj", stack: "dev", organization: "organization", config: today, resources: [] };
  return { ranUnder, replays, client: launchDynamicProvider(access, stack, { address: "", onOutput() {} }).client };
}

const cycle: any = {};
cycle.me = cycle;
const create = (result: unknown) =>
  launch({ create: async () => result }).client.create({ urn, properties: { __provider: PROVIDER_STUB } });

test.each([[undefined], [{ Id: "1" }], [{ outs: cycle }]])(
  "a create that gives no ID has an unknown outcome: %#",
  async (result) => {
    await expect(create(result)).rejects.toMatchObject({ code: RpcCode.dataLoss });
  },
);

test("a create whose outputs are not all plain data is saved with the others", async () => {
  const error = await create({ id: 0, outs: { cycle, url: "u" } }).catch((thrown) => thrown);
  expect(error.detail(ErrorResourceInitFailed)).toMatchObject({ id: "0", properties: { url: "u" } });
});

test.each([
  ["one output", () => ({ id: "1", outs: { token: secret("t") } }), { token: makeSecret("t") }],
  ["a nested value", () => ({ id: "1", outs: { keys: [{ a: secret(1) }] } }), { keys: [{ a: makeSecret(1) }] }],
  ["all outputs", () => ({ id: output("1"), outs: secret({ token: "t" }) }), { token: makeSecret("t") }],
  ["the whole result", () => secret({ id: "1", outs: { token: "t" } }), { token: makeSecret("t") }],
  ["nothing", () => ({ id: "1", outs: { token: output("t"), later: Promise.resolve(1) } }), { token: "t", later: 1 }],
])("a create may mark %s as secret", async (_name, result, outputs) => {
  const { id, properties } = await create(result());
  const { __provider, __settings, ...rest } = properties;
  expect([id, rest]).toEqual(["1", outputs]);
});

test("check, read, update and a partial failure may return secrets too", async () => {
  const values = { token: secret("t") };
  const { client } = launch({
    check: async () => ({ inputs: values }),
    read: async () => ({ props: values }),
    update: async () => ({ outs: values }),
    create: () => Promise.reject(Object.assign(new Error("unready"), { id: "1", properties: { ...values, cycle } })),
  });
  const given = { __provider: PROVIDER_STUB };
  const failure = await client.create({ urn, properties: given }).catch((thrown) => thrown);
  const results = [
    (await client.check({ urn, news: given })).inputs,
    (await client.read({ urn, id: "1", properties: given })).properties,
    (await client.update({ urn, id: "1", olds: given, news: given })).properties,
    failure.detail(ErrorResourceInitFailed).properties,
  ];
  expect(results.map(({ token }) => token)).toEqual(Array(4).fill(makeSecret("t")));
});

test("the preview of an update keeps the stable outputs, and runs no code of the provider", async () => {
  const update = () => Promise.reject(new Error("called"));
  const { client } = launch({ diff: async () => ({ changes: true, stables: ["host", "absent"] }), update });
  const olds = { size: 1, host: makeSecret("h"), etag: "1" };
  const request = { urn, id: "1", olds, news: { size: 2, __provider: PROVIDER_STUB } };
  await client.diff(request);
  const { properties } = await client.update({ ...request, preview: true });
  expect(properties).toEqual({ ...request.news, host: olds.host });
});

test("a resource of the first release keeps its settings through runs under other config", async () => {
  const { client, ranUnder } = launch({ delete: async () => {} });
  const stored = { ...info, key: "a", program: programUnder(configIn("north", "old-token")) };
  let inputs = { __provider: makeSecret(formatStored(stored)) } as any;
  for (let run = 0; run < 2; run++)
    ({ inputs } = await client.check({ urn, olds: inputs, news: { __provider: PROVIDER_STUB } }));
  expect(parseStored(revealSecrets(inputs.__provider) as string)).toMatchObject({ version: 2 });
  await client.delete({ urn, id: "1", oldInputs: inputs });
  expect(ranUnder.at(-1)).toEqual(configIn("north", "new-token").values);
});

test("stored settings are read: those in the outputs first", async () => {
  const { client, ranUnder } = launch({ delete: async () => {} });
  await client.delete({ urn, id: "1", oldInputs: savedV2.inputs });
  await client.delete({ urn, id: "1", oldInputs: savedV2.inputs, properties: savedV2.outputs });
  expect(ranUnder).toEqual(["north", "west"].map((region) => configIn(region, "new-token").values));
});

test("a secret that has left the config comes back, and is masked in an error", async () => {
  const fail = () => Promise.reject(new Error("old-token is refused"));
  const { client } = launch({ delete: fail }, { values: {}, secretKeys: [] } as never);
  const text = formatStored({ ...info, key: "a", program: programUnder(configIn("north", "old-token")) });
  await expect(client.delete({ urn, id: "1", oldInputs: { __provider: text } })).rejects.toThrow(
    /^\[secret\] is refused/,
  );
});

test("only a few earlier configs are replayed at a time", async () => {
  const { client, ranUnder, replays } = launch({ delete: async () => {} });
  const deletes = Array.from({ length: 20 }, (_, index) => {
    const settings = { version: 1, values: { "proj:region": `region-${index}` }, secretKeys: [] };
    return client.delete({ urn, id: "1", properties: { __provider: PROVIDER_STUB, __settings: settings } });
  });
  await Promise.all(deletes);
  expect([new Set(ranUnder.map((values) => values["proj:region"])).size, replays.most]).toEqual([20, 4]);
});

const madeIn = (region: string) => ({
  __provider: PROVIDER_STUB,
  __settings: { version: 1, values: { "proj:region": region }, secretKeys: ["proj:token"] },
});
const oldInputs = { __provider: PROVIDER_STUB, name: "web" };
const resized = { urn, id: "web", olds: madeIn("north"), oldInputs, news: { ...oldInputs, size: 2 } };

test("a read that gives props and no ID keeps the resource", async () => {
  const { client } = launch({ read: async () => ({ props: { size: 3 } }) });
  const read = await client.read({ urn, id: "web", properties: madeIn("south") });
  expect(read).toMatchObject({ id: "web", properties: { size: 3 } });
});

test("a change to what today's config does not find is a replacement", async () => {
  const { client } = launch({
    create: async () => ({ id: "web" }),
    async read(id) {
      return this.region === "north" ? { id } : {};
    },
  });
  expect(await client.diff({ ...resized, news: oldInputs })).toMatchObject({ changes: "none" });
  expect(await client.diff(resized)).toMatchObject({ replaces: ["proj:region"], deleteBeforeReplace: false });
  const { properties } = await client.create({ urn, properties: resized.news });
  expect(properties.__settings).toMatchObject({ values: { "proj:region": "south" }, moved: true });
});

test("what cannot be read is updated in its own region, and goes before its replacement comes", async () => {
  const { client } = launch({
    async update() {
      return { outs: { updatedIn: this.region } };
    },
  });
  expect((await client.update(resized)).properties).toMatchObject({ ...madeIn("north"), updatedIn: "north" });
  expect((await client.diff(resized)).deleteBeforeReplace).toBe(true);
  const toldOfTheMove = await client.update({ ...resized, news: { ...oldInputs, region: "south" } });
  expect(toldOfTheMove.properties).toMatchObject({ ...madeIn("south"), updatedIn: "south" });
});
