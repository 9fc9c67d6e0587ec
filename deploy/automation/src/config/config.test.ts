import { expect, test } from "vitest";
import { resolveConfig } from "../../../../base/project/src/config/index.js";
import { instantKey, secrets, succeeded } from "../../../state/src/test-support/stacks.js";
import { copyConfig, getConfig, listConfig, parseConfigJson, refreshConfig, removeConfig, setConfig } from "./index.js";
import { stackWith } from "./test-support/stack.js";

const withFile = (content) => stackWith({ "Pulumi.dev.yaml": content });
const withDeclarations = (declared, own = "") =>
  stackWith({ "Pulumi.yaml": `name: proj\nconfig:\n${declared}`, "Pulumi.dev.yaml": `config:\n${own}` });

/** What a program would be given. */
async function resolved(session) {
  return resolveConfig({ project: session.project, stackName: "dev", file: await session.openFile(), secrets });
}

const UNTIDY = `# Ask the web team first.
config:
    proj:zone: 'b'   # cheapest

    size: small
    aws:region: "eu-west-1"
    proj:base: &b { tier: 1 }
    proj:db:
        <<: *b
`;

test("set and rm change only the lines of their key", async () => {
  const { session, read } = await withFile(UNTIDY);
  await setConfig(session, [{ key: "size", value: "large" }]);
  expect(read()).toBe(UNTIDY.replace("small", "large"));
  await removeConfig(session, ["proj:size", "absent"]);
  expect(read()).toBe(UNTIDY.replace("    size: small\n", ""));
});

test("an anchor and a merge stay as written when another key is set", async () => {
  const { session, read } = await withFile(UNTIDY);
  await setConfig(session, [{ key: "name", value: "x" }]);
  expect(read()).toBe(`${UNTIDY}    proj:name: x\n`);
  expect((await resolved(session)).values["proj:db"]).toBe('{"tier":1}');
});

test.each(["007", "1.10", "1e3", "no", "null", "true", "-5", "", " a ", "a: b # c", "{}", "line\nline\n"])(
  "a program reads back the exact text %j",
  async (value) => {
    const { session } = await stackWith();
    await setConfig(session, [
      { key: "plain", value },
      { key: "hidden", value, secret: true },
    ]);
    expect((await resolved(session)).values).toEqual({ "proj:plain": value, "proj:hidden": value });
  },
);

test("a path gives numbers their type in plain digits, and leaves 0042 text", async () => {
  const { session, read } = await stackWith();
  const pairs = Object.entries({ bytes: "53687091200", tag: "0042", id: "9007199254740993", on: "true" });
  await setConfig(
    session,
    pairs.map(([name, value]) => ({ key: `disk.${name}`, value, path: true })),
  );
  expect(read()).toContain("bytes: 53687091200\n");
  expect((await getConfig(session, "disk")).value).toBe(
    '{"bytes":53687091200,"id":9007199254740993,"on":true,"tag":"0042"}',
  );
});

test("set, get and rm take the same path, with a dotted key and a list", async () => {
  const { session } = await stackWith();
  const key = 'hosts["a.test:1"].ports[0]';
  await setConfig(session, [{ key, value: "80", path: true }]);
  expect((await getConfig(session, "hosts")).objectValue).toEqual({ "a.test:1": { ports: [80] } });
  expect(await getConfig(session, key, { path: true })).toEqual({ value: "80", secret: false });
  await removeConfig(session, [key], { path: true });
  expect((await getConfig(session, "hosts")).objectValue).toEqual({ "a.test:1": { ports: [] } });
});

test.each([
  ["a BOM", "\uFEFFconfig:\n  proj:a: 1\n", "\uFEFFconfig:\n  proj:a: 1\n  proj:b: x\n"],
  ["CRLF", "config:\r\n  proj:a: 1\r\n", "config:\r\n  proj:a: 1\r\n  proj:b: x\r\n"],
  ["no final newline", "config:\n  proj:a: 1", "config:\n  proj:a: 1\n  proj:b: x"],
])("a stack file with %s loads, and an edit keeps it so", async (_name, before, after) => {
  const { session, read } = await withFile(before);
  await setConfig(session, [{ key: "b", value: "x" }]);
  expect([read(), (await resolved(session)).values]).toEqual([after, { "proj:a": "1", "proj:b": "x" }]);
});

test.each(["Pulumi.dev.yml", "Pulumi.dev.json"])("%s is found and edited", async (name) => {
  const { session, read } = await stackWith({ [name]: '{ "config": { "a": "1" } }' });
  await setConfig(session, [{ key: "a", value: "2" }]);
  expect(read(name)).toBe('{ "config": { "a": "2" } }');
});

test.each([
  [{ key: "list[5]", path: true }, "the next index is 1"],
  [{ key: "list.name", path: true }, "is not a map"],
  [{ key: "map.a.b", path: true }, "proj:map.a is not a map"],
  [{ key: "fresh.secure", path: true }, "reserved"],
  [{ key: "a:b:c" }, "not a valid config key"],
  [{ key: "n", type: "int" }, "whole number"],
  [{ key: "apiToken", value: "x9Kq2Lm8Zr4Tb7Wd1" }, "looks like a secret"],
])("setting %j is refused, and nothing of the call is saved", async (assignment, message) => {
  const before = "config:\n  list: [1]\n  map: { a: 1 }\n";
  const { session, read } = await withFile(before);
  const assignments = [
    { key: "ok", value: "1" },
    { value: "text", ...assignment },
  ];
  await expect(setConfig(session, assignments, { guardSecrets: true })).rejects.toThrow(message);
  expect(read()).toBe(before);
});

test("a secret inside a map is masked in lists, and marks its key for the program", async () => {
  const { session, read } = await stackWith();
  await setConfig(session, [
    { key: "db.user", value: "app", path: true },
    { key: "db.password", value: "hunter2", path: true, secret: true },
  ]);
  expect(read()).toMatch(/encryptionsalt: a\n/);
  expect(read()).not.toContain("hunter2");
  expect(await listConfig(session)).toEqual({
    entries: { "proj:db": { secret: true } },
    rows: [["db", '{"password":"[secret]","user":"app"}']],
  });
  expect(await resolved(session)).toMatchObject({ secretKeys: ["proj:db"], secretTexts: ["hunter2"] });
});

test("what --json prints can be set on another stack, and cp encrypts with that stack's key", async () => {
  const { session, workspace } = await withFile("config:\n  list: [1, a]\n");
  await setConfig(session, [{ key: "token", value: "hunter2", secret: true }]);
  const { entries } = await listConfig(session, { showSecrets: true });
  const fill = [(to) => copyConfig(session, to), (to) => setConfig(to, parseConfigJson(JSON.stringify(entries)))];
  for (const [index, copy] of fill.entries()) {
    const target = await workspace.session(await workspace.parseStackName(`copy${index}`));
    await target.stored.create(instantKey("b").provider);
    await copy(target);
    expect((await listConfig(target, { showSecrets: true })).entries).toEqual(entries);
  }
});

test("a secret whose ciphertext is gone does not reach the program", async () => {
  const { session } = await withFile("config:\n  proj:db:\n    password:\n      secure:\n");
  await expect(resolved(session)).rejects.toThrow(/dev\.yaml:2:3: .*db has `secure:` with nothing/);
});

test("edits made at once in one process all land", async () => {
  const { session } = await stackWith();
  await Promise.all(["a", "b", "c"].map((key) => setConfig(session, [{ key, value: key, secret: true }])));
  expect(Object.values((await resolved(session)).values)).toEqual(["a", "b", "c"]);
});

test("refresh puts back the config of the last update, and keeps the file before", async () => {
  const { session, read } = await withFile("config:\n  a: changed\n  b: added\n");
  const record = { ...succeeded, config: new Map([["proj:a", "deployed"]]) };
  await session.withLock({}, (locked) => locked.save(locked.state.sealed(), { record }));
  await refreshConfig(session);
  expect((await resolved(session)).values).toEqual({ "proj:a": "deployed" });
  expect(read("Pulumi.dev.yaml.bak")).toContain("b: added");
});

test("defaults fill in, and a key that is declared secret is encrypted unasked", async () => {
  const { session } = await withDeclarations("  n: { type: integer, default: 3 }\n  key: { secret: true }\n");
  await setConfig(session, [{ key: "key", value: "k" }]);
  expect(await resolved(session)).toMatchObject({
    values: { "proj:n": "3", "proj:key": "k" },
    secretKeys: ["proj:key"],
  });
});

test.each([
  [
    "  n: { type: integer }\n  m: { type: string }\n",
    "",
    /Pulumi\.yaml:3:3: .*missing the config value n[^]*:4:3: .*value m/,
  ],
  ["  n: { type: integer }\n", "  proj:n: many\n", /Pulumi\.dev\.yaml:2:3: .*must be of type integer/],
  ["  l: { type: array, items: { type: boolean } }\n", "  l: [true, 2]\n", /type array<boolean>/],
  ["  k: { type: string, secret: true }\n", "  k: plain\n", /must be encrypted/],
  ["", "  k: { secure: v1:AAAA:AAAA }\n", /Pulumi\.dev\.yaml:2:3: This secret cannot be decrypted/],
  ["", "  a: 1\n  proj:a: 2\n", /:3:3: The key proj:a is set twice/],
  ["", "proj:a: 1\n", /:2:1: `proj:a` is outside `config:`/],
  ["", "environment: [shared]\n", /:2:1: .*needs Pulumi Cloud/],
  ["", "encryptionSalt: x\n", /Did you mean "encryptionsalt"/],
])("declarations %j with values %j give a located error", async (declared, own, message) => {
  await expect(resolved((await withDeclarations(declared, own)).session)).rejects.toThrow(message);
});

test("a value stays encrypted when it replaces a secret, or goes inside a key that is declared secret", async () => {
  const { session, read } = await withDeclarations("  db: { type: object, secret: true }\n");
  await setConfig(session, [{ key: "url", value: "first-url", secret: true }]);
  await setConfig(session, [
    { key: "url", value: "second-url" },
    { key: "db.user", value: "third-user", path: true },
  ]);
  await setConfig(session, parseConfigJson('{ "url": { "value": "fourth-url" } }'));
  expect(read()).not.toMatch(/second|third|fourth/);
  await setConfig(session, [{ key: "url", value: "public-url", secret: false }]);
  expect(read()).toContain("public-url");
});
