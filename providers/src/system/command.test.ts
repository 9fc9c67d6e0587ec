import { mkdirSync } from "node:fs";
import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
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
  [{ create: "sleep 600" }, { timeout: 0.05 }, /did not finish within 0.05 seconds/],
  [{ create: "true", dir: "nowhere" }, {}, /nowhere, does not exist/],
  [{ create: "true", interpreter: ["no-such-shell"] }, {}, /could not be started/],
  [{}, {}, /at least one of/],
])("fails clearly: %#", async (inputs, options, message) => {
  await expect((await system()).command.create(inputs, options)).rejects.toThrow(message);
});
