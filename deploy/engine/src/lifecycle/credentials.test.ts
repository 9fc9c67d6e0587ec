import { makeSecret, revealSecrets, type PropertyMap } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { renewCredentials } from "../providers/credentials.js";
import { runnerOf, type TestProgram } from "../test-support/program.js";
import { deployed, TestStack } from "../test-support/stack.js";

const configOf = (settings: Record<string, string>, prefix = "lab:") => ({
  config: {
    values: Object.fromEntries(Object.entries(settings).map(([key, value]) => [prefix + key, value])),
    secretKeys: [`${prefix}token`],
  },
});
const oneItem: TestProgram = (sdk) => sdk.item("a");
const twoItems: TestProgram = (sdk) => Promise.all([sdk.item("a"), sdk.item("b")]);

/** Each token is of an account, and only "mine" has the objects. Any other token is refused. */
function guard(stack: TestStack, accounts: Record<string, string>) {
  const launch = stack.cloud.launchProvider.bind(stack.cloud);
  const used: PropertyMap[] = [];
  stack.cloud.launchProvider = async (spec) => {
    const plugin = await launch(spec);
    let settings: any;
    const guarded = (call: (request: any) => Promise<any>) => async (request: any) => {
      used.push(settings);
      if (!accounts[settings.token]) throw new Error("401");
      return accounts[settings.token] === "mine" ? call(request) : { properties: {} };
    };
    const configure = (request: any) => ((settings = revealSecrets(request.args)), plugin.client.configure(request));
    const client = {
      ...plugin.client,
      configure,
      read: guarded(plugin.client.read),
      delete: guarded(plugin.client.delete),
    };
    return { ...plugin, client };
  };
  return used;
}

describe.each([
  ["a refresh", (stack: TestStack, flags: object) => stack.refresh(flags), ["a-1"]],
  ["a destroy", (stack: TestStack, flags: object) => stack.destroy(flags), []],
  ["an update that drops the resource", (stack: TestStack, flags: object) => stack.up(() => {}, flags), []],
])("%s", (_name, run, left) => {
  const before = { token: "old", region: "north", account: "first" };

  test.each([
    ["uses the new token in the old region", { token: "new", region: "south" }, { new: "mine" }, ["new"]],
    ["is not misled by another account's token", { token: "new" }, { new: "other", old: "mine" }, ["new", "old"]],
    ["keeps the old token when the account changes", { token: "new", account: "second" }, { old: "mine" }, ["old"]],
    ["then takes the new one if it must", { token: "new", account: "second" }, { new: "mine" }, ["old", "new"]],
  ])("%s", async (_case, changes, accounts, tokens) => {
    const stack = await deployed(oneItem, configOf(before));
    const used = guard(stack, accounts);
    expect(await run(stack, configOf({ ...before, ...changes }))).toMatchObject({ errors: [] });
    expect([stack.ids, [...stack.cloud.objects.keys()]]).toEqual([left, left]);
    expect([...new Set(used.map(({ token }) => token))]).toEqual(tokens);
    for (const settings of used) expect(settings).toMatchObject({ region: "north", account: "first" });
  });

  test("fails and forgets nothing when no token reaches the old account", async () => {
    const stack = await deployed(oneItem, configOf(before));
    guard(stack, { new: "other" });
    const result = await run(stack, configOf({ ...before, token: "new", account: "second" }));
    expect([result.errorText, stack.ids]).toEqual(["401", ["a-1"]]);
  });

  test("keeps what another account's token does not find, when the old one is revoked", async () => {
    const stack = await deployed(twoItems, configOf(before));
    guard(stack, { new: "other" });
    const { codes, errorText } = await run(stack, configOf({ ...before, token: "new" }));
    expect([codes[0], stack.ids]).toEqual(["provider/unproven-absence", ["a-1", "b-1"]]);
    expect(errorText).toContain("purlin state delete");
  });

  test.each(["a", "b"])("believes that %s is gone when the new token finds its sibling", async (name) => {
    const stack = await deployed(twoItems, configOf(before));
    guard(stack, { new: "mine" });
    stack.cloud.remove(`${name}-1`);
    expect((await run(stack, { ...configOf({ ...before, token: "new" }), parallel: 1 })).errors).toEqual([]);
    expect(stack.ids).toEqual([...stack.cloud.objects.keys()]);
  });
});

test.each([
  ["a refresh that runs the program", { kind: "refresh", program: runnerOf(twoItems) }],
  ["a destroy that runs the program", { kind: "destroy", program: runnerOf(twoItems) }],
  ["an update that keeps the provider", { kind: "update", program: runnerOf(oneItem) }],
] as const)("%s needs the same proof", async (_name, flags) => {
  const stack = await deployed(twoItems, configOf({ token: "old" }));
  guard(stack, { new: "other" });
  const { codes } = await stack.run({ ...flags, ...configOf({ token: "new" }) });
  expect([codes[0], stack.ids]).toEqual(["provider/unproven-absence", ["a-1", "b-1"]]);
});

test("another account's object of the same name is no witness", async () => {
  const stack = await deployed(twoItems, configOf({ token: "old" }));
  stack.cloud.overrides.read = ({ id }) => (id === "a-1" ? { id, properties: { arn: "arn:theirs" } } : {});
  guard(stack, { new: "mine" });
  const { codes } = await stack.refresh({ ...configOf({ token: "new" }), targets: ["**::b"] });
  expect([codes, stack.ids]).toEqual([["provider/unproven-absence"], ["a-1", "b-1"]]);
});

const kubeconfig = (server: string, token: string) => `
clusters: [{ name: c, cluster: { server: "https://${server}" } }]
contexts: [{ name: x, context: { cluster: c, user: ${token}-user } }]
users: [{ name: ${token}-user, user: { exec: { args: [${token}] } } }]
`;

test.each<[string, (server: string, token: string) => string]>([
  ["kubeconfig", kubeconfig],
  ["kubeconfig", (server, token) => JSON.stringify({ clusters: [{ server }], users: [{ token }] })],
  ["databaseUrl", (server, token) => `postgres://ann:${token}@${server}/db?sslmode=require`],
  ["uri", (server, token) => `mongodb://${server},b:1/db?user=ann&password=${token}`],
  ["dsn", (server, token) => `ann:${token}@tcp(${server})/db`],
  ["dsn", (server, token) => `password=${token} host=${server}`],
  ["connectionString", (server, token) => `Server=${server};User Id=${token};Password=a ${token};`],
])("a %s is renewed only while it leads to the same place (%#)", (name, write) => {
  const setting = (server: string, token: string) => ({ [name]: makeSecret(write(server, token)) });
  const saved = setting("north", "old");
  expect(renewCredentials(saved, setting("north", "new"))).toEqual({
    inputs: setting("north", "new"),
    ownerChanged: false,
  });
  expect(renewCredentials(saved, setting("south", "new"))).toBeUndefined();
});

test("an update that refreshes first uses the new token, and saves it", async () => {
  const stack = await deployed(oneItem, configOf({ token: "old" }));
  guard(stack, { new: "mine" });
  expect(await stack.up(oneItem, { ...configOf({ token: "new" }), refresh: true })).toMatchObject({ errors: [] });
  expect(stack.get("default").inputs.token).toEqual(makeSecret("new"));
});

test("a provider that the program made follows the config key that its token came from", async () => {
  const stack = await deployed(async (sdk) => {
    const provider = await sdk.provider("own", { token: makeSecret("old"), region: "north" });
    await sdk.item("a", {}, { provider: provider.reference });
  });
  const used = guard(stack, { new: "mine" });
  const formerConfigs = async () => [configOf({ token: "old", place: "north" }, "proj:").config.values];
  const result = await stack.destroy({ ...configOf({ token: "new", place: "south" }, "proj:"), formerConfigs });
  expect([result.errors, stack.cloud.objects.size]).toEqual([[], 0]);
  expect(used.at(-1)).toEqual({ token: "new", region: "north" });
});

test.each<[PropertyMap, PropertyMap, PropertyMap | undefined]>([
  [
    { accessKeyId: "a", secretKey: "b", token: "c" },
    { accessKeyId: "x", secretKey: "y" },
    { accessKeyId: "x", secretKey: "y" },
  ],
  [
    { pat: makeSecret("a"), retries: 1 },
    { pat: makeSecret("x"), retries: "2" },
    { pat: makeSecret("x"), retries: 1 },
  ],
  [{ token: makeSecret("a") }, { token: "x" }, { token: makeSecret("x") }],
  [{ token: "a" }, {}, undefined],
  [{ auth: makeSecret({ token: "a" }) }, { auth: makeSecret('{"token":"a"}') }, undefined],
  [{ kubeconfig: makeSecret("a") }, { kubeconfig: makeSecret("x") }, undefined],
  [{ connectionString: makeSecret("a") }, { connectionString: makeSecret("x") }, undefined],
  [{ tokenUrl: "a" }, { tokenUrl: "x" }, undefined],
  [{ login: { host: "a", token: "a" } }, { login: makeSecret('{"host":"x","token":"x"}') }, undefined],
])("only credentials are taken from today's settings (%#)", (saved, current, expected) => {
  expect(renewCredentials(saved, current)?.inputs).toEqual(expected);
});

test.each([
  ["the old one still works", { new: "other", old: "mine" }, "provider/other-account"],
  ["the old one is revoked", { new: "other" }, "provider/unproven-absence"],
])("an update does not save another account's token when %s", async (_name, accounts, code) => {
  const stack = await deployed(oneItem, configOf({ token: "old" }));
  guard(stack, accounts);
  expect((await stack.up(oneItem, configOf({ token: "new" }))).codes).toEqual([code]);
  expect(stack.get("default").inputs.token).toEqual(makeSecret("old"));
});

test.each(["refresh", "destroy"] as const)("a %s that runs the program stays on the saved server", async (kind) => {
  const on = (address: string) => async (sdk) =>
    sdk.item("a", {}, { provider: (await sdk.provider("own", { address, token: "same" })).reference });
  const stack = await deployed(on("first"));
  const used = guard(stack, { same: "mine" });
  expect((await stack.run({ kind, program: runnerOf(on("second")) })).errors).toEqual([]);
  expect([...new Set(used.map(({ address }) => address))]).toEqual(["first"]);
});
