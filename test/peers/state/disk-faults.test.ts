// Fails, tears or cuts the power at each write, sync and rename of an update in turn.
import { Secret } from "@purlin/protocol/values";
import { expect, test, vi } from "vitest";
import { checkIntegrity } from "../../../deploy/state/src/snapshot/index.js";
import { deploy, item, keyring, namesOf, stackOn, startUpdate } from "../../../deploy/state/src/test-support/stacks.js";

const disk = vi.hoisted(() => ({
  mode: undefined,
  /** How many more calls succeed. */
  countdown: Infinity,
  hasStruck: false,
  /** By inode: a second descriptor of each file written, and how many of its bytes are synced. */
  files: new Map(),
  cutPower: () => {},
}));

vi.mock("node:fs", async (importOriginal) => {
  const fs = await importOriginal();
  const paths = new Map();
  const failure = () => Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  const strikes = (isWrite) => {
    if (!disk.mode) return false;
    if (!disk.hasStruck) return (disk.hasStruck = disk.countdown-- === 0);
    return disk.mode === "power cut" || (disk.mode === "full disk" && isWrite);
  };
  const failing =
    (name) =>
    (...args) => {
      if (strikes(false)) throw failure();
      return fs[name](...args);
    };
  const syncing = (descriptor, done) => {
    if (strikes(false)) return setImmediate(() => done(failure()));
    const { ino, size } = fs.fstatSync(descriptor);
    if (disk.files.has(ino)) disk.files.get(ino).synced = size;
    return setImmediate(() => done(null));
  };
  disk.cutPower = () => {
    for (const { descriptor, synced } of disk.files.values()) {
      if (disk.mode === "power cut") fs.ftruncateSync(descriptor, synced);
      fs.closeSync(descriptor);
    }
    disk.files.clear();
  };
  return {
    ...fs,
    renameSync: failing("renameSync"),
    linkSync: failing("linkSync"),
    rmSync: failing("rmSync"),
    fsync: syncing,
    fdatasync: syncing,
    openSync(path, flags, mode) {
      if (flags !== "r" && strikes(true)) throw failure();
      const descriptor = fs.openSync(path, flags, mode);
      paths.set(descriptor, path);
      return descriptor;
    },
    writeSync(descriptor, bytes, offset) {
      const { ino } = fs.fstatSync(descriptor);
      if (disk.mode && !disk.files.has(ino)) {
        disk.files.set(ino, { descriptor: fs.openSync(paths.get(descriptor), "r+"), synced: 0 });
      }
      if (!strikes(true)) return fs.writeSync(descriptor, bytes, offset);
      if (disk.mode !== "one failure") fs.writeSync(descriptor, bytes.subarray(offset, bytes.length >> 1));
      throw failure();
    },
  };
});

async function faultyUpdate(stack) {
  const heard = { begun: [], done: [], errors: [] };
  const note = (error) => void heard.errors.push(error);
  const run = await startUpdate(stack).catch(note);
  const create = async (name) => {
    const finish = await run.begin(item(name, { password: new Secret(name) }));
    heard.begun.push(name);
    await finish();
    heard.done.push(name);
  };
  for (const wave of run ? [["a"], ["b", "c"]] : []) await Promise.all(wave.map((name) => create(name).catch(note)));
  await run?.finish().catch(note);
  return heard;
}

test.each(["one failure", "one torn write", "full disk", "power cut"])(
  "%s loses nothing that was done",
  async (mode) => {
    let point = 0;
    for (let hasStruck = true; hasStruck; point++) {
      const { stack, context } = await stackOn();
      await deploy(stack, item("old"));
      Object.assign(disk, { mode, countdown: point, hasStruck: false });
      const { begun, done, errors } = await faultyUpdate(stack);
      hasStruck = disk.hasStruck;
      disk.cutPower();
      disk.mode = undefined;

      for (const error of errors) expect(error.code, error.stack).toBe("file/io");
      const check = async (moment, expected) => {
        const snapshot = await (await stack.read()).snapshot(keyring);
        const resources = namesOf(snapshot.resources);
        const known = [...resources, ...namesOf(snapshot.pendingOperations.map(({ resource }) => resource))];
        const where = `${moment}, with the fault at call ${point}`;
        expect(resources, where).toEqual(expect.arrayContaining([...expected, ...done]));
        expect(known, where).toEqual(expect.arrayContaining(begun));
        expect(checkIntegrity(snapshot), where).toEqual([]);
      };
      await check("after the fault", ["old"]);
      await deploy(stack, item("next"));
      await check("after the next update", ["old", "next"]);
      expect(context.notices.join("\n"), `at call ${point}`).not.toContain("was not applied");
      for (const { version } of await stack.history()) await stack.stateAt(version);
    }
    expect(point).toBeGreaterThan(40);
  },
);
