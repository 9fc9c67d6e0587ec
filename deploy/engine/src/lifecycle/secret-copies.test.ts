import { inspect } from "node:util";
import { Archive, Asset, SECRECY_FUNCTION, Secret, unreadableSecret, valuesEqual } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { deployed, TestStack } from "../test-support/stack.js";

const secret = (value) => new Secret(value);
const configured = (text: string, plain = {}) => ({
  config: { values: { "proj:pw": text, ...plain }, secretKeys: ["proj:pw"] },
});
/** All that a run has left behind, with marked values hidden as storage and displays hide them. */
const inTheClear = (...values) => inspect(values, { depth: null, maxArrayLength: null });

describe("a secret from config that has lost its mark", () => {
  const account = '{"type":"service_account","owner":"deployer","key":"k3y-of-json","sk-4711-live":true}';
  test.each([
    ["whole", "hunter2", "hunter2", secret("hunter2")],
    ["in a longer string", "hunter2", ["x", "a:hunter2b"], ["x", secret("a:hunter2b")]],
    ["escaped", 'p@ss"word', { url: "p%40ss%22word" }, { url: secret("p%40ss%22word") }],
    ["in base64", "correct horse", btoa("u:correct horse"), secret(btoa("u:correct horse"))],
    ["as a number", "482913", [482913, 80], [secret(482913), 80]],
    ["as a key", "hunter2-x", { "hunter2-x": 1 }, secret({ "hunter2-x": 1 })],
    [
      "a member and a key of JSON",
      account,
      ["k3y-of-json", "sk-4711-live"],
      [secret("k3y-of-json"), secret("sk-4711-live")],
    ],
    [
      "not what is public in JSON",
      account,
      ["service_account", "owner", "deployer"],
      ["service_account", "owner", "deployer"],
    ],
    ["a short one only as a word", "admin", ["admin@db", "administrator"], [secret("admin@db"), "administrator"]],
    ["not a common word", "true", ["true", true], ["true", true]],
  ])("is marked: %s", async (_name, text, value, marked) => {
    const program = async (p) => {
      p.exports = { value };
      await p.item("a", { value });
    };
    const stack = new TestStack();
    const { outputs } = await stack.up(program, configured(text, { "proj:user": "deployer" }));
    expect([stack.get("a").inputs.value, outputs.value]).toStrictEqual([marked, marked]);
  });

  test("is marked inside an archive", async () => {
    const value = new Archive({ assets: { ".env": new Asset({ text: "PW=hunter2" }) } });
    const stack = await deployed((p) => p.item("a", { value }), configured("hunter2"));
    expect(stack.get("a").inputs.value).toBeInstanceOf(Secret);
  });

  test("is encrypted in a state that held it in the clear, with no change, and then stays as it is", async () => {
    const program = async (p) => {
      const provider = (await p.provider("p", { token: "hunter2" })).reference;
      await p.group("g", {}, { value: "hunter2" });
      await p.item("a", { value: "db://hunter2" }, { provider, ignoreChanges: ["value"] });
      p.exports = { value: "hunter2" };
    };
    const stack = new TestStack();
    stack.cloud.overrides = {
      diff: ({ oldInputs, news }) => ({ changes: valuesEqual(oldInputs, news) ? "none" : "some" }),
    };
    await stack.up(program);
    const { steps, events } = await stack.up(program, configured("hunter2"));
    expect(steps).toEqual([]);
    expect(inTheClear(stack.snapshot, stack.journal, events)).not.toContain("hunter2");
    await stack.up(program, configured("hunter2"));
    expect(stack.journal).toEqual([]);
  });

  test("is plain again once config says so, or the program releases it", async () => {
    const exporting = (released) => async (p) => {
      await p.monitor.invoke({ tok: SECRECY_FUNCTION, args: { released } });
      p.exports = { site: "https://admin.example", login: "admin" };
    };
    const stack = new TestStack();
    const { outputs } = await stack.up(exporting(["https://admin.example"]), configured("admin"));
    expect(outputs).toStrictEqual({ site: "https://admin.example", login: secret("admin") });
    expect((await stack.up(exporting([]))).outputs.login).toBe("admin");
  });

  test("cannot name a new resource", async () => {
    const result = await new TestStack().up((p) => p.item("key-correct-horse"), configured("correct-horse"));
    expect([result.codes, result.calls]).toEqual([["secrets/in-name"], []]);
    expect(inTheClear(result.events)).not.toContain("correct-horse");
  });
});

test("paths in additionalSecretOutputs mark outputs, and the inputs at the same places", async () => {
  const value = { users: [{ name: "ann", token: "t1" }] };
  const stack = await deployed((p) => p.item("a", { value }, { additionalSecretOutputs: ["value.users[*].token"] }));
  const marked = { value: { users: [{ name: "ann", token: secret("t1") }] } };
  expect(stack.get("a")).toMatchObject({ inputs: marked, outputs: marked });
});

test("an input that the provider calls secret is stored so, and is no change", async () => {
  const stack = new TestStack();
  stack.cloud.overrides = {
    create: () => ({ id: "a-1", properties: { pin: secret("12"), url: "db://k3y", key: secret("k3y") } }),
    diff: ({ oldInputs, news }) => ({ changes: valuesEqual(oldInputs, news) ? "none" : "some" }),
  };
  await stack.up((p) => p.item("a", { pin: "12" }));
  expect((await stack.up((p) => p.item("a", { pin: "12" }))).steps).toEqual([]);
  expect(stack.get("a")).toMatchObject({ inputs: { pin: secret("12") }, outputs: { url: secret("db://k3y") } });
});

test("an ID or a changed path that holds a secret is in no event, plan or export", async () => {
  const stack = new TestStack();
  stack.cloud.overrides = {
    create: () => ({ id: "user/hunter2", properties: {} }),
    update: () => ({ properties: {} }),
    diff: () => ({ changes: "some", hasDetailedDiff: true, detailedDiff: { "map.hidden": { kind: "add" } } }),
  };
  const program = async (p) => {
    p.exports = { id: (await p.item("a", { name: secret("hunter2"), map: secret({ hidden: 1 }) })).id };
  };
  const created = await stack.up(program);
  const previewed = await stack.preview(program, { savePlan: true });
  const updated = await stack.up(program, { plan: previewed.plan });
  expect([updated.outcome, stack.get("a").id]).toEqual(["succeeded", "user/hunter2"]);
  expect(updated.step("update", "a")).toMatchObject({ old: { id: "[secret]" }, detailedDiff: { map: {} } });
  expect(inTheClear(created.events, updated.events, previewed.plan, updated.outputs)).not.toMatch(/hunter2|hidden/);
});

test("an old secret that an update or a read gives back elsewhere stays secret, unless it was made plain", async () => {
  const stack = await deployed((p) => p.item("a", { value: secret("old-pw"), name: secret("shown") }));
  stack.cloud.overrides = {
    update: ({ news }) => ({ properties: { ...news, previous: "old-pw" } }),
    read: ({ id }) => ({ id, inputs: {}, properties: { moved: "new-pw" } }),
  };
  await stack.up((p) => p.item("a", { value: secret("new-pw"), name: "shown" }));
  expect(stack.get("a").outputs).toMatchObject({ previous: secret("old-pw"), name: "shown" });
  await stack.refresh();
  expect(stack.get("a").outputs).toStrictEqual({ moved: secret("new-pw") });
});

test("a secret in a function's result is followed", async () => {
  const stack = new TestStack();
  stack.cloud.overrides = { invoke: () => ({ return: { user: "ann", password: secret("hunter2") } }) };
  const { outputs } = await stack.up(async (p) => {
    await p.monitor.invoke({ tok: "lab:index:getLogin" });
    p.exports = { url: "db://ann:hunter2" };
  });
  expect(outputs.url).toStrictEqual(secret("db://ann:hunter2"));
});

test.each([
  ["that the provider marks", { path: "db", data: secret({ a: "Ext9pw7Zq", user: "admin" }) }],
  ["that is secret as a whole", { path: secret("db"), data: secret({ password: "Ext9pw7Zq", user: "admin" }) }],
])("so is a member of a result %s", async (_kind, result) => {
  const stack = new TestStack();
  stack.cloud.overrides = { invoke: () => ({ return: result }) };
  const { outputs } = await stack.up(async (p) => {
    await p.monitor.invoke({ tok: "lab:index:getLogin" });
    p.exports = { url: "db://admin:Ext9pw7Zq", user: "admin" };
  });
  expect(outputs).toStrictEqual({ url: secret("db://admin:Ext9pw7Zq"), user: "admin" });
});

test("an error of our own is masked before it is thrown", async () => {
  const snapshot = {
    resources: [],
    get pendingOperations(): never {
      throw new TypeError("not hunter2");
    },
  };
  await expect(new TestStack().refresh({ snapshot, ...configured("hunter2") })).rejects.toThrow("not [secret]");
});

test("the stand-in of an unreadable secret reaches no provider", async () => {
  const value = `PASSWORD=${unreadableSecret("It cannot be decrypted.")}`;
  const { errorText, calls } = await new TestStack().up((p) => p.item("a", { value }));
  expect([errorText, calls]).toEqual(["It cannot be decrypted.", []]);
});

test("a stack reference whose copies of a secret are marked otherwise has not drifted", async () => {
  const stackOutputs = async () => ({ host: "db.internal.example-41" });
  const stack = new TestStack();
  const name = "organization/platform/dev";
  const program = async (p) => {
    await p.item("a", { value: secret("db.internal.example-41") });
    await p.read("platform", name, "pulumi:pulumi:StackReference", { name });
  };
  await stack.up(program, { stackOutputs });
  expect(await stack.refresh({ stackOutputs, dryRun: true })).toMatchObject({ errorText: "", hasChanges: false });
});

describe("text that was plain beside a secret", () => {
  const host = "db.internal";
  const afterReference = (more) => async (p) => {
    await p.item("db", {});
    await more(p);
    await p.item("derived", { value: secret(host) });
    await p.context.engine.log({ severity: "info", message: `at ${host}` });
    p.exports = { host };
  };
  function stackWithDatabase() {
    const stack = new TestStack();
    stack.cloud.overrides = { create: () => ({ id: "id", properties: { conn: { host, password: secret("pw-1") } } }) };
    return stack;
  }

  test("stays plain in outputs and messages, though it comes back marked", async () => {
    const { outputs, events } = await stackWithDatabase().up(afterReference(() => {}));
    expect(outputs.host).toBe(host);
    expect(events).toContainEqual(expect.objectContaining({ message: `at ${host}` }));
  });

  test("is secret once the program says so", async () => {
    const declare = (p) => p.monitor.invoke({ tok: SECRECY_FUNCTION, args: { secret: [host] } });
    const { outputs, events } = await stackWithDatabase().up(afterReference(declare));
    expect(outputs.host).toStrictEqual(secret(host));
    expect(events).toContainEqual(expect.objectContaining({ message: "at [secret]" }));
  });
});

test("an output that holds a copy is explained once, and what is public in a credentials file is not masked", async () => {
  const [project, address] = ["acme-prod", "https://oauth2.example/token"];
  const account = JSON.stringify({ project_id: project, token_uri: address, private_key: "k3y-of-json" });
  const program = async (p) => {
    await p.context.engine.log({ severity: "info", message: `${project} ${address} k3y-of-json` });
    p.exports = { address, url: "db://k3y-of-json", marked: secret("k3y-of-json") };
  };
  const stack = new TestStack();
  const messages = async () =>
    (await stack.up(program, configured(account))).events.flatMap(({ message }) => message ?? []);
  expect(await messages()).toEqual([
    `${project} ${address} [secret]`,
    expect.stringMatching(/^The output "url" is now secret, because it holds text of the secret config proj:pw.\nWrap/),
  ]);
  expect(await messages()).toHaveLength(1);
});

const asPassword = (password) => Object.assign(new URL("https://app@h.test"), { password }).href;
const SETTINGS = "USER=bob\nNODE_ENV=production\nexport API_KEY='q7 xk'\nOTHER=7xk2;long&value";
const LOGIN =
  '{"host":"db-1.internal","userName":"deployer","ip":"localhost","ann":"swordfish","url":"https://h.test/x7Kq2"}';

test.each([
  ["a URL", "pg://app:p%40ss7@db/x?token=abc12&ssl=verify", ["p@ss7", "p%40ss7", "abc12"], ["verify", "app"]],
  ["a placeholder", "postgres://postgres:postgres@db", [], ["postgres:16"]],
  ["settings", SETTINGS, ["q7 xk", "7xk2;long&value"], ["bob", "production"]],
  ["JSON", LOGIN, ["swordfish", "https://h.test/x7Kq2"], ["db-1.internal", "deployer", "http://localhost:80"]],
  [
    "odd characters",
    'a$b/c+d "e',
    [asPassword('a$b/c+d "e'), encodeURI('?a$b/c+d "e'), btoa('{"k":"a$b/c+d \\"e"}')],
    [],
  ],
])("of a secret with %s, what looks secret is followed and no more", async (_name, text, hidden, plain) => {
  const program = async (p) => void (p.exports = { hidden, plain });
  const { outputs } = await new TestStack().up(program, configured(text));
  expect(outputs).toStrictEqual({ hidden: hidden.map(secret), plain });
});

test("an ID stays masked after the secret in it has changed", async () => {
  const stack = new TestStack();
  stack.cloud.overrides = {
    create: () => ({ id: "id-old-token", properties: {} }),
    update: () => ({ properties: {} }),
  };
  for (const value of ["old-token", "new-token", "new-token", "third-token"]) {
    const { events, outcome } = await stack.up((p) => p.item("a", { value: secret(value) }));
    expect([outcome, inTheClear(events).includes("old-token")]).toEqual(["succeeded", false]);
  }
});

test.each([
  ["an output", async (p) => void (p.exports = { "key-correct-horse": 1 }), configured("correct-horse")],
  ["a resource, if a provider made it", async (p) => (await p.item("pw"), p.item("key-correct-horse")), {}],
])("a secret cannot name %s", async (_name, program, flags) => {
  const stack = new TestStack();
  stack.cloud.overrides = { create: () => ({ id: "1", properties: { result: secret("correct-horse") } }) };
  const { codes, events } = await stack.up(program, flags);
  expect(codes).toEqual(["secrets/in-name"]);
  expect(inTheClear(events, stack.snapshot)).not.toContain("correct-horse");
});

test("the names and paths in a secret archive make no other archive secret", async () => {
  const code = (text) =>
    new Archive({ assets: { "__index.js": new Asset({ text }), lib: new Asset({ path: __filename }) } });
  const { outputs, errorText } = await new TestStack().up(async (p) => {
    await p.item("a", { value: secret(code("token = 'Tok7xk2Long99'")) });
    p.exports = { other: code("plain"), copy: "token = 'Tok7xk2Long99'" };
  });
  expect([errorText, outputs.other instanceof Archive, outputs.copy instanceof Secret]).toEqual(["", true, true]);
});
