import * as fs from "node:fs";
import { Secret } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { readRegularFile, removeFile, replaceFile } from "./file-io.js";
import savedV1 from "./fixtures/file-v1.json";
import { system } from "./test-support/system.js";

const NOTE = { path: "note.txt", content: "ours" };

test("is made with its folders, updated, and removed with them", async () => {
  const { file, text, mode, entries } = await system();
  const made = await file.create({ path: "a b/é/note.txt", content: "one", mode: 0o444 });
  expect(made).toMatchObject({ id: "a b/é/note.txt", outputs: { mode: "0444", content: "one" } });
  const updated = await file.update(made, { ...made.inputs, content: "two", mode: "666" });
  expect([text(made.id), mode(made.id)]).toEqual(["two", "666"]);
  await file.delete(updated);
  expect(entries()).toEqual([]);
});

test("knows an edited file and its folder from version 1 of the state", async () => {
  const { file, cwd, at, entries } = await system();
  writeFiles(cwd, { "new/note.txt": "edited" });
  const inodeAndBirth = (name) => {
    const { ino, birthtimeNs } = fs.statSync(at(name), { bigint: true });
    return `${ino}-${birthtimeNs}`;
  };
  const text = JSON.stringify(savedV1)
    .replace("FILE", inodeAndBirth(savedV1.id))
    .replace("FOLDER", inodeAndBirth("new"));
  const refreshed = await file.read(JSON.parse(text));
  expect(refreshed.inputs.content).toBe("edited");
  await file.delete(refreshed);
  expect(entries()).toEqual([]);
});

test("the last of two files removes the folder that they share, but not one that was there", async () => {
  const { file, at, entries } = await system();
  fs.mkdirSync(at("kept"));
  const made = [await file.create({ path: "kept/new/a" }), await file.create({ path: "kept/new/b" })];
  for (const each of made) await file.delete(each);
  expect(entries()).toEqual(["kept"]);
});

test("secret content is for the owner alone, and so is its hash", async () => {
  const { file, mode } = await system();
  const { id, outputs } = await file.create({ path: new Secret("note.txt"), content: new Secret("pw") });
  expect([mode("note.txt"), id]).toEqual(["600", "secret-path"]);
  expect(outputs.sha256).toBeInstanceOf(Secret);
});

test.each([
  [{ path: "" }, /must not be empty/],
  [{ path: "out/" }, /system\.Directory/],
  [{ path: "~/note" }, /only a shell expands/],
  [{ path: "a", mode: 644 }, /must be octal/],
  [{ path: "a", mode: "rw-" }, /must be octal/],
  [{ path: "a", mode: "4755" }, /must be octal/],
  [{ path: "a", mode: "0200" }, /at least 0400/],
])("refuses %j", async (inputs, message) => {
  await expect((await system()).file.check(inputs)).rejects.toThrow(message);
});

test.each([
  ["./note.txt", { replaces: [], deleteBeforeReplace: true }],
  ["other.txt", { replaces: ["path"], deleteBeforeReplace: false }],
])("a move to %s", async (path, expected) => {
  const { file } = await system();
  expect(await file.diff(await file.create(NOTE), { ...NOTE, path })).toMatchObject(expected);
});

const intruders: [string, (path: string) => void][] = [
  ["another file", (path) => fs.writeFileSync(path, "theirs")],
  [
    "a link to a file with the same content",
    (path) => (fs.writeFileSync(`${path}.target`, "ours"), fs.symlinkSync(`${path}.target`, path)),
  ],
  ["a dangling link", (path) => fs.symlinkSync(`${path}.target`, path)],
  ["a folder", (path) => fs.mkdirSync(path)],
];

describe.each(intruders)("with %s at the path", (_name, intrude) => {
  const snapshot = (cwd: string) => fs.readdirSync(cwd).map((name) => [name, fs.lstatSync(`${cwd}/${name}`).ctimeMs]);

  test("nothing is created", async () => {
    const { file, at, cwd } = await system();
    intrude(at(NOTE.path));
    const before = snapshot(cwd);
    await expect(file.create(NOTE)).rejects.toThrow(/already exists[^]*import: "note.txt"/);
    expect(snapshot(cwd)).toEqual(before);
  });

  test("update fails, and refresh and delete leave it", async () => {
    const { file, at, cwd, logs } = await system();
    const made = await file.create(NOTE);
    fs.renameSync(at(NOTE.path), at("moved"));
    intrude(at(NOTE.path));
    const before = snapshot(cwd);
    await expect(file.update(made, { ...NOTE, content: "new" })).rejects.toThrow(/already exists/);
    expect(await file.read(made)).toBeUndefined();
    await file.delete(made);
    expect(snapshot(cwd)).toEqual(before);
    expect(logs).toEqual([expect.stringMatching(/^warning: Something else/), expect.stringMatching(/not deleted/)]);
  });
});

test("an edit is kept until a refresh accepts it", async () => {
  const { file, at, text } = await system();
  const made = await file.create(NOTE);
  fs.writeFileSync(at(NOTE.path), "edit");
  await expect(file.update(made, { ...NOTE, content: "new" })).rejects.toThrow(/purlin refresh/);
  await expect(file.delete(made)).rejects.toThrow(/has been edited/);
  const refreshed = (await file.read(made))!;
  expect(await file.diff(refreshed, NOTE)).toMatchObject({ diffs: ["content"] });
  await file.update(refreshed, NOTE);
  expect(text(NOTE.path)).toBe("ours");
});

test("a changed mode is drift only where the program sets one", async () => {
  const { file, at } = await system();
  for (const [inputs, changes] of [
    [{ path: "a", mode: "0644" }, "some"],
    [{ path: "b" }, "none"],
  ] as const) {
    const made = await file.create(inputs);
    fs.chmodSync(at(inputs.path), 0o700);
    expect(await file.diff((await file.read(made))!, inputs)).toMatchObject({ changes });
  }
});

test("a file that is gone is dropped by refresh, made again by update, and no error to delete", async () => {
  const { file, at, text } = await system();
  const made = await file.create(NOTE);
  fs.rmSync(at(NOTE.path));
  expect(await file.read(made)).toBeUndefined();
  await file.delete(made);
  await file.update(made, { ...NOTE, content: "new" });
  expect(text(NOTE.path)).toBe("new");
});

test("a copy of the project carries on", async () => {
  const first = await system();
  const made = await first.file.create(NOTE);
  const copy = await system(scratch());
  fs.cpSync(first.cwd, copy.cwd, { recursive: true });
  await copy.file.delete(await copy.file.update(made, { ...NOTE, content: "new" }));
  expect([copy.entries(), first.text(NOTE.path)]).toEqual([[], "ours"]);
});

test("text is imported with no change, and other things are refused", async () => {
  const { file, at, entries } = await system();
  const content = "\uFEFFa\r\nb";
  fs.writeFileSync(at("text"), content);
  fs.writeFileSync(at("binary"), Buffer.from([0xff, 0xfe, 0]));
  fs.symlinkSync("text", at("link"));
  for (const id of ["binary", "link", "."]) await expect(file.read({ id })).rejects.toThrow(/not a regular file/);
  expect(await file.read({ id: "missing" })).toBeUndefined();
  const imported = (await file.read({ id: "text" }))!;
  expect(await file.diff(imported, { path: "text", content })).toMatchObject({ changes: "none" });
  await file.delete(imported);
  expect(entries()).toEqual(["binary", "link"]);
});

test("a file that is swapped between the check and the change is left in place", async () => {
  const { at, text, entries } = await system();
  fs.writeFileSync(at("a"), "ours");
  const { stats } = readRegularFile(at("a"))!;
  fs.writeFileSync(at("b"), "them");
  fs.renameSync(at("b"), at("a"));
  expect([replaceFile(at("a"), stats, "new", 0o644), removeFile(at("a"), stats)]).toEqual([undefined, false]);
  expect([text("a"), entries()]).toEqual(["them", ["a"]]);
});
