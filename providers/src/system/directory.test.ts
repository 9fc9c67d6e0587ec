import * as fs from "node:fs";
import { expect, test } from "vitest";
import { system } from "./test-support/system.js";

test("is made, changed, and deleted only when it is empty", async () => {
  const { directory, at, mode, entries } = await system();
  const made = await directory.update(await directory.create({ path: "a/b", mode: "0700" }), {
    path: "a/b",
    mode: 0o777,
  });
  expect(mode("a/b")).toBe("777");
  fs.writeFileSync(at("a/b/theirs"), "");
  await expect(directory.delete(made)).rejects.toThrow(/still holds theirs/);
  fs.rmSync(at("a/b/theirs"));
  await directory.delete(made);
  expect(entries()).toEqual([]);
});

test("one that exists must be imported, unless a file of this run made it", async () => {
  const { directory, file, at } = await system();
  fs.mkdirSync(at("theirs"));
  await expect(directory.create({ path: "theirs" })).rejects.toThrow(/already exists/);
  expect(await directory.diff((await directory.read({ id: "theirs" }))!, { path: "theirs" })).toMatchObject({
    changes: "none",
  });
  await file.create({ path: "ours/note" });
  expect((await directory.create({ path: "ours" })).id).toBe("ours");
});

test("a link in its place is not followed", async () => {
  const { directory, at, mode, entries, logs } = await system();
  const made = await directory.create({ path: "ours", mode: "0700" });
  fs.renameSync(at("ours"), at("moved"));
  fs.symlinkSync("moved", at("ours"));
  await expect(directory.update(made, { path: "ours", mode: "0777" })).rejects.toThrow(/already exists/);
  expect(await directory.read(made)).toBeUndefined();
  await directory.delete(made);
  expect([entries(), mode("moved"), logs.length]).toEqual([["moved", "ours"], "700", 1]);
});

test("a file in the way of its parent is named", async () => {
  const { directory, at } = await system();
  fs.writeFileSync(at("a"), "");
  await expect(directory.create({ path: "a/b/c" })).rejects.toThrow(/a file is in the way/);
});

test.each(["file", "directory"])(
  "takes a folder that an earlier run made for a file, and the %s may go first",
  async (first) => {
    const { cwd, file, entries } = await system();
    const note = await file.create({ path: "conf/app/note" });
    const saved = [{ ...note, isDirectory: false }] as never[];
    const { directory } = await system(cwd, {}, { saved });
    const folder = await directory.create({ path: "conf/app" });
    await expect(directory.create({ path: "conf/app" })).rejects.toThrow(/already exists/);

    const last = await system(cwd, {}, { saved: [...saved, { ...folder, isDirectory: true } as never] });
    const deletes = [() => last.file.delete(note), () => last.directory.delete(folder)];
    for (const remove of first === "file" ? deletes : deletes.reverse()) await remove();
    expect(entries()).toEqual([]);
  },
);
