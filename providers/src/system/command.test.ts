import { existsSync, mkdirSync } from "node:fs";
import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { savedBy } from "../../../sdk-nodejs/src/provider/test-support/drive.js";
import { waitUntil } from "../../../test/support/process.js";
import { system } from "./test-support/system.js";

const note = (word: string) => `echo ${word} >> log`;

test("runs each command at its time", async () => {
  const { command, text } = await system();
  let inputs: any = { create: note("create"), delete: note("unused") };
  let state = await command.create(inputs);
  for (const change of [{ stdin: "a" }, { update: note("update") }, { delete: note("delete") }]) {
    inputs = { ...inputs, ...change };
    state = await command.update(state, inputs);
  }
  expect(await command.diff(state, { ...inputs, triggers: [1] })).toMatchObject({
    replaces: ["triggers"],
    deleteBeforeReplace: true,
  });
  await command.delete(state);
  expect(text("log")).toBe("create\ncreate\nupdate\ndelete\n");
});

test.each([
  [
    "its folder, input and environment",
    { create: 'basename "$PWD"; cat; echo "$A$B"', dir: "sub", stdin: "in ", environment: { B: "b" } },
    "sub\nin ab",
  ],
  ["quotes and lines as they are", { create: `printf '%s' 'a "b" $c \\'\necho "\${PURLIN_COMMAND:-}"` }, 'a "b" $c \\'],
  ["another interpreter", { create: "console.log(1 + 1)", interpreter: [process.execPath, "-e"] }, "2"],
])("gets %s", async (_name, inputs, stdout) => {
  const { command, at } = await system(undefined, { A: "a" });
  mkdirSync(at("sub"));
  expect((await command.create(inputs)).outputs.stdout).toBe(stdout);
});

test("a secret is not among the process's arguments, and makes the output secret", async () => {
  const { command } = await system();
  const { outputs } = await command.create({
    create: new Secret("cat /proc/$$/cmdline || ps -o args= -p $$ # hunter2"),
  });
  expect((outputs.stdout as Secret).value).toMatch(/^\/bin\/sh(?![^]*hunter2)/);
});

test.each([
  [
    { create: "echo $KEY is wrong >&2; exit 7", environment: { KEY: new Secret("hunter2") } },
    {},
    /exited with code 7\. It printed:\n\[secret\] is wrong/,
  ],
  [{ create: "sleep 600" }, { timeout: 0.05 }, /was stopped\. The timeout of 0.05 seconds is up/],
  [{ create: "true", dir: "nowhere" }, {}, /nowhere, does not exist/],
  [{ create: "true", interpreter: ["no-such-shell"] }, {}, /could not be started/],
  [{}, {}, /at least one of/],
])("fails clearly: %#", async (inputs, options, message) => {
  await expect((await system()).command.create(inputs, options)).rejects.toThrow(message);
});

test.each([
  [["/usr/bin/env", "sh", "-ec"], "ps -o args= -p $$ # hunter2"],
  [[process.execPath, "-e"], 'console.log(process.execArgv.join(), require("os").EOL) // hunter2'],
])("%j gets a secret script outside its arguments", async (interpreter, script) => {
  const { outputs } = await (await system()).command.create({ interpreter, create: new Secret(script) });
  expect((outputs.stdout as Secret).value).toMatch(/^(?![^]*hunter2).*PURLIN_COMMAND/);
});

test.each([
  { interpreter: ["sudo", "sh", "-c"], create: new Secret("true") },
  { interpreter: ["sh", "-c", new Secret("true")], create: "true" },
])("a secret that would be an argument is refused: %#", async (inputs) => {
  await expect((await system()).command.check(inputs)).rejects.toThrow(/Pass it in environment or stdin/);
});

test("saved output becomes secret with an input, and the command does not run again", async () => {
  const { command, text } = await system();
  const inputs = { create: `${note("ran")}; wc -c | tr -d ' '`, stdin: "pin" };
  const { outputs } = await command.update(await command.create(inputs), { ...inputs, stdin: new Secret("pin") });
  expect([outputs.stdout, text("log")]).toStrictEqual([new Secret("3"), "ran\n"]);
});

test("what a background child prints is waited for", async () => {
  const { outputs } = await (await system()).command.create({ create: "(sleep 0.7; echo late) & echo early" });
  expect(outputs.stdout).toBe("early\nlate");
});

test.each([
  ["printf '\\377'", {}, /standard output is not UTF-8/],
  ["head -c 68000000 /dev/zero >&2", {}, /standard error is over 64 MB/],
  ["(while echo; do sleep 0.1; done) &", { timeout: 0.5 }, /background still holds/],
])("output that cannot be whole fails the step, and the command is saved: %s", async (create, options, reason) => {
  const saved = await savedBy((await system()).command.create({ create }, options));
  expect(saved).toMatchObject({ properties: { stdout: "" }, reasons: [expect.stringMatching(reason)] });
});

test("a long failure is masked whole, and keeps both its ends", async () => {
  const KEY = new Secret(Array.from({ length: 40 }, (_, line) => `key${line}`).join("\n"));
  const failing = (await system()).command.create({ create: 'echo "$KEY"; seq 100; exit 1', environment: { KEY } });
  await expect(failing).rejects.toThrow(/printed:\n\[secret\]\n1\n[^]*more lines[^]*\n100$/);
});

test("a script that cannot be hidden may become secret, until it is to run again", async () => {
  const { command } = await system();
  const plain = { interpreter: ["awk"], create: "BEGIN{}" };
  const marked = { ...plain, create: new Secret(plain.create) };
  await expect(command.check(marked, await command.check(plain))).resolves.toMatchObject(marked);
  await expect(command.check({ ...marked, stdin: "new" }, plain)).rejects.toThrow(/secret in create.*unsecret/);
});

test("a cancel stops a command, which fails even if it exits with 0", async () => {
  const { command, client, at } = await system();
  const running = command.create({ create: "trap 'exit 0' TERM; touch started; sleep 600 & wait" });
  await waitUntil("the command", () => existsSync(at("started")));
  await client.cancel({});
  await expect(running).rejects.toThrow(/was stopped\. The run was cancelled/);
});

test("a rename does not run the old delete, also when the run that made the new one stopped", async () => {
  const inputs = { create: note("create"), delete: note("delete") };
  const { cwd, command, text } = await system();
  const old = await command.create(inputs);

  const renaming = await system(cwd);
  const heir = await renaming.commandNamed("heir").create(inputs);
  await renaming.command.delete(old);
  const resumed = await system(cwd);
  await resumed.commandNamed("heir").diff(heir, inputs);
  await resumed.command.delete(old);
  expect(text("log")).toBe("create\ncreate\n");

  await (await system(cwd)).commandNamed("heir").delete(heir);
  expect(text("log")).toBe("create\ncreate\ndelete\n");
});

test("a delete runs where the new command undoes something else", async () => {
  const inputs = { create: "true", delete: note("$WHO") };
  const { cwd, command, text } = await system();
  const old = await command.create({ ...inputs, environment: { WHO: "alice" } });
  const next = await system(cwd);
  await next.commandNamed("other").create({ ...inputs, environment: { WHO: "bob" } });
  await next.command.delete(old);
  expect(text("log")).toBe("alice\n");
});

test("an edit of both create and delete runs nothing, unless there is an update", async () => {
  const { command, text } = await system();
  const forUser = (user: string) => ({ create: note(`add ${user}`), delete: note(`remove ${user}`) });
  const old = await command.create(forUser("alice"));
  await expect(command.update(old, forUser("bob"))).rejects.toThrow(/change `triggers` too/);
  await command.update(old, { ...forUser("bob"), update: note("rename") });
  expect(text("log")).toBe("add alice\nrename\n");
});

test("a change of a variable or the folder that delete goes by runs nothing, unless it is a credential", async () => {
  const { command, text } = await system();
  const inputs = {
    create: 'echo "add $WHO" >>log',
    delete: 'echo "remove $WHO $TOKEN"',
    environment: { WHO: "alice", TOKEN: "1" },
  };
  const old = await command.create(inputs);
  for (const edit of [{ environment: { WHO: "bob", TOKEN: "1" } }, { dir: ".." }]) {
    await expect(command.update(old, { ...inputs, ...edit })).rejects.toThrow(/change `triggers` too/);
  }
  await command.update(old, { ...inputs, environment: { WHO: "alice", TOKEN: "2" } });
  expect(text("log")).toBe("add alice\nadd alice\n");
});

test("of two equal commands in the state, only the last to go runs its delete", async () => {
  const inputs = { create: note("add"), delete: note("remove") };
  const first = await system();
  const made = await first.command.create(inputs);
  const names = ["before", "after"];
  const savedCommands = names.map((name) => ({
    urn: `urn:pulumi:dev::proj::system:index:Command::${name}`,
    name,
    inputs,
    origin: made.outputs.__origin,
  }));
  const { commandNamed, text } = await system(first.cwd, {}, { savedCommands });
  await commandNamed("before").delete(made);
  expect(text("log")).toBe("add\n");
  await commandNamed("after").delete(made);
  expect(text("log")).toBe("add\nremove\n");
});
