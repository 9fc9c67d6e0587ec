import * as fs from "node:fs";
import { join } from "node:path";
import { Secret } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import savedOrigin from "./fixtures/origin-v1.json";
import { system } from "./test-support/system.js";

const NOTE = { path: "data/note", content: "ours" };

/** A later run, with the program in `main`. */
function runIn(projectDir: string, main: string, state: any[] = []) {
  fs.mkdirSync(join(projectDir, main), { recursive: true });
  const saved = state.map((made) => ({ ...made, isDirectory: !("sha256" in made.outputs) }));
  return system(join(projectDir, main), {}, { projectDir, saved });
}

const asFirstRelease = ({ outputs: { __origin, ...outputs }, ...rest }: any) => ({ ...rest, outputs });

describe.each([
  ["today's state", (made: any) => made],
  ["the first release's state", asFirstRelease],
])("when main changes, with %s", (_name, saved) => {
  test.each([
    [".", "src"],
    ["infra/old", "."],
  ])("from %s to %s, a file stays and the user's is spared", async (from, to) => {
    const project = scratch();
    const first = await runIn(project, from);
    const made = saved(await first.file.create(NOTE));
    const next = await runIn(project, to);
    writeFiles(next.cwd, { [NOTE.path]: "ours" });
    expect(await next.file.diff((await next.file.read(made))!, NOTE)).toMatchObject({ changes: "none" });
    const updated = await next.file.update(made, { ...NOTE, content: "new" });
    expect(first.text(NOTE.path)).toBe("new");
    await next.file.delete(updated);
    expect([fs.existsSync(first.at("data")), next.text(NOTE.path)]).toEqual([false, "ours"]);
  });

  test("a directory stays with what is put in it, and a command is undone where it ran", async () => {
    const project = scratch();
    const first = await runIn(project, ".");
    const folder = saved(await first.directory.create({ path: "out" }));
    const command = saved(await first.command.create({ create: "touch mark", delete: "rm mark" }));
    const next = await runIn(project, "src", [folder]);
    writeFiles(next.cwd, { mark: "theirs" });
    const inside = await next.file.create({ path: "out/a" });
    expect(first.text("out/a")).toBe("");
    const last = await runIn(project, "src", [folder, inside]);
    await last.command.delete(command);
    await last.file.delete(inside);
    await last.directory.delete(folder);
    expect(first.entries()).toEqual(["src", "src/mark"]);
  });
});

test("resources follow a folder that is renamed", async () => {
  const project = scratch();
  const first = await runIn(project, "old");
  const [file, command] = [await first.file.create(NOTE), await first.command.create({ delete: "rmdir x" })];
  fs.mkdirSync(first.at("x"));
  fs.renameSync(first.cwd, join(project, "new"));
  const next = await runIn(project, "new");
  await next.file.delete(file);
  await next.command.delete(command);
  expect(next.entries()).toEqual([]);
});

test("a clone deletes the originals", async () => {
  const first = await system();
  const made = [await first.file.create(NOTE), await first.command.create({ create: "touch x", delete: "rm x" })];
  const clone = await system();
  await clone.file.delete((await clone.file.read(made[0]))!);
  await clone.command.delete((await clone.command.read(made[1]))!);
  expect(first.entries()).toEqual([]);
});

test("a command whose saved folder is gone stops until a refresh", async () => {
  const { command, entries } = await system();
  await expect(command.delete(savedOrigin)).rejects.toThrow(/folder infra, which is gone/);
  await command.delete((await command.read(savedOrigin))!);
  expect(entries()).toEqual(["undone"]);
});

test("a path that is rewritten for the new folder is no move, and a namesake gets another ID", async () => {
  const project = scratch();
  const made = await (await runIn(project, ".")).file.create(NOTE);
  const next = await runIn(project, "src", [made]);
  expect(await next.file.diff(made, { ...NOTE, path: "../data/note" })).toMatchObject({ replaces: [] });
  expect((await next.file.create(NOTE)).id).toBe(next.at(NOTE.path));
});

describe("a delete spares", () => {
  test("the folder that was made for a file, once a directory holds it", async () => {
    const first = await system();
    const [file, folder] = [await first.file.create(NOTE), await first.directory.create({ path: "data" })];
    const next = await runIn(first.cwd, ".", [file, folder]);
    await next.file.delete(file);
    expect(next.entries()).toEqual(["data"]);
  });

  test("a file that another resource holds under another spelling, until the last goes", async () => {
    const first = await system();
    const made = await first.file.create({ path: "a" });
    const importing = await runIn(first.cwd, ".", [made]);
    const imported = (await importing.file.read({ id: "./a" }))!;
    await importing.file.delete(made);
    const last = await runIn(first.cwd, ".", [made, imported]);
    await last.file.delete(made);
    expect(last.entries()).toEqual(["a"]);
    await last.file.delete(imported);
    expect(last.entries()).toEqual([]);
  });

  test("an empty directory that the user put in its place", async () => {
    const first = await system();
    const made = await first.directory.create({ path: "a" });
    fs.renameSync(first.at("a"), first.at("b"));
    fs.mkdirSync(first.at("a"));
    await (await system(first.cwd)).directory.delete(made);
    expect(first.entries()).toEqual(["a", "b"]);
  });
});

test("a file whose content becomes secret is made private, with its hash", async () => {
  const { file, at, mode } = await system();
  const made = await file.create(NOTE);
  const hidden = { ...NOTE, content: new Secret("ours") };
  const updated = await file.update(made, hidden);
  expect([mode(NOTE.path), updated.outputs.sha256]).toStrictEqual(["600", new Secret(made.outputs.sha256)]);
  fs.chmodSync(at(NOTE.path), 0o644);
  expect(await file.diff((await file.read(updated))!, hidden)).toMatchObject({ diffs: ["mode"] });
});

test("a refresh takes a path that has become secret out of the ID", async () => {
  const { file } = await system();
  const updated = await file.update(await file.create(NOTE), { ...NOTE, path: new Secret(NOTE.path) });
  expect((await file.read(updated))!.id).toBe("secret-path");
});

test("derived outputs are hidden also when the engine has marked the old inputs itself", async () => {
  const { file, command } = await system();
  const cases = [
    [file, { path: "a", mode: "0600" }, "content", "sha256"],
    [command, { create: "cksum" }, "stdin", "stdout"],
  ] as const;
  for (const [resource, rest, input, output] of cases) {
    const made = await resource.create({ ...rest, [input]: "pin" });
    const hidden = { ...rest, [input]: new Secret("pin") };
    const marked = { ...made, inputs: hidden };
    expect(await resource.diff(marked, hidden)).toMatchObject({ diffs: [input], replaces: [] });
    expect((await resource.update(marked, hidden)).outputs[output]).toStrictEqual(new Secret(made.outputs[output]));
  }
});
