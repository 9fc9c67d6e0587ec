import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/files.js";
import { backendOn } from "../backend/open.js";
import { FileStore } from "../stores/file.js";
import * as stacks from "../test-support/stacks.js";
import { deploy, item, keyring, MemoryStore, stackOn, startUpdate, stored } from "../test-support/stacks.js";
import { parseJournal } from "./format.js";

const CHECKPOINT = ".pulumi/stacks/proj/dev.json";
const journalKeys = async (store) => (await store.list(".pulumi/journals/")).map(({ key }) => key).sort();

/** An update that created `a` and `b` and then died. */
async function interrupted(store) {
  const setup = await stackOn(store);
  const run = await startUpdate(setup.stack);
  await run.create(item("a", { password: new Secret("hunter2") }));
  await run.create(item("b"));
  await run.locked.release();
  const keys = await journalKeys(setup.store);
  return { ...setup, keys, bytes: (await setup.store.get(keys[0])).bytes };
}

test("a journal that is cut at any byte gives the records before the cut", async () => {
  const { bytes } = await interrupted();
  for (let length = 0; length <= bytes.length; length++) {
    const wholeLines = bytes.toString("latin1", 0, length + 1).split("\n").length - 1;
    const { batches, damage } = parseJournal(bytes.subarray(0, length), "j", true);
    expect([batches.length, damage]).toEqual([Math.max(wholeLines - 1, 0), undefined]);
  }
});

test("a changed byte anywhere before the last record is damage", async () => {
  const { bytes } = await interrupted();
  const lastLine = bytes.lastIndexOf("\n", -2) + 1;
  for (let offset = 0; offset < lastLine; offset++) {
    const changed = Buffer.from(bytes);
    changed[offset] ^= 1;
    expect(parseJournal(changed, "j", true).damage?.code, `at byte ${offset}`).toBe("state/journal-damaged");
  }
});

test("damage stops readers and writers with its file and line, until the state is replaced", async () => {
  const { stack, store, keys, bytes, context } = await interrupted();
  await store.put(keys[0], Buffer.from(bytes.toString().replace('"a-1"', '"a-2"')));
  const expected = { code: "state/journal-damaged", at: { file: store.address(keys[0]), line: 4 } };
  await expect(stack.read()).rejects.toMatchObject(expected);
  await expect(stack.lock()).rejects.toMatchObject(expected);
  const locked = await stack.lock({ allowDamaged: true });
  await locked.save({ resources: [item("z")], pendingOperations: [] });
  expect((await stored(stack)).resources).toEqual(["z"]);
  expect(context.notices.at(-1)).toContain("was not applied");
});

test("a missing object in the middle of a journal is damage", async () => {
  const { stack, store, keys } = await interrupted(new MemoryStore());
  await store.delete(keys[1]);
  await expect(stack.read()).rejects.toThrow("batch 1 is missing");
});

test("a journal holds no secret in the clear", async () => {
  expect((await interrupted()).bytes.toString()).not.toContain("hunter2");
});

test("the next lock folds the journal into a plain checkpoint, with no key", async () => {
  const { stack, store } = await interrupted();
  await (await stack.lock()).release();
  expect(await journalKeys(store)).toEqual([]);
  const { resources } = JSON.parse((await store.get(CHECKPOINT)).bytes).checkpoint.latest;
  expect(stacks.namesOf(resources)).toEqual(["a", "b"]);
  expect((await (await stack.read()).snapshot(keyring)).resources[0].outputs.password.value).toBe("hunter2");
});

test("a journal whose checkpoint another tool changed is neither replayed nor removed", async () => {
  const { stack, store, context, keys } = await interrupted();
  writeFileSync(store.address(CHECKPOINT), `${readFileSync(store.address(CHECKPOINT), "utf8")}\n`);
  await deploy(stack, item("c"));
  expect((await stored(stack)).resources).toEqual(["c"]);
  expect(await journalKeys(store)).toEqual(keys);
  expect(context.notices).toEqual([
    expect.stringMatching(/not applied.*\.log\n.*\n.*::a \(ID \[secret\]\)\n.*::b \(ID b-1\)/),
  ]);
});

test("a reader sees every finished step, whenever the update ends during its read", async () => {
  for (let pauseAt = 0, hasPaused = true; hasPaused; pauseAt++) {
    const { stack, store, context } = await stackOn(new MemoryStore());
    const run = await startUpdate(stack);
    await run.create(item("a"));
    await run.create(item("b"));
    let requests = 0;
    hasPaused = false;
    store.before = async () => {
      if (requests++ !== pauseAt) return;
      hasPaused = true;
      await run.finish();
    };
    expect(await stored(stack)).toEqual({ resources: ["a", "b"], pending: [] });
    expect(context.notices).toEqual([]);
    store.before = () => {};
    await run.locked.release();
  }
});

test("a writer that has lost its lock begins nothing, and keeps the results in flight for the next run", async () => {
  const { stack, store } = await stackOn();
  const run = await startUpdate(stack);
  const finishA = await run.begin(item("a"));
  await store.delete((await store.list(".pulumi/locks/"))[0].key);
  const before = (await store.get(CHECKPOINT)).bytes;
  await expect(run.begin(item("b"))).rejects.toMatchObject({ code: "state/lock-lost" });
  await finishA();
  await expect(run.finish()).rejects.toMatchObject({ code: "state/lock-lost" });
  expect((await store.get(CHECKPOINT)).bytes).toEqual(before);
  expect(await stored(stack)).toEqual({ resources: ["a"], pending: [] });
});

test("a checkpoint that was changed under the lock is not overwritten", async () => {
  const { stack, store } = await stackOn();
  const run = await startUpdate(stack);
  await run.create(item("a"));
  const theirs = Buffer.from(`${(await store.get(CHECKPOINT)).bytes.toString()} `);
  await store.put(CHECKPOINT, theirs);
  await expect(run.finish()).rejects.toMatchObject({ code: "state/conflict" });
  expect((await store.get(CHECKPOINT)).bytes).toEqual(theirs);
});

test("concurrent records share one put, and notes need none", async () => {
  const { stack, store } = await stackOn(new MemoryStore());
  const run = await startUpdate(stack);
  await Promise.all(Array.from({ length: 50 }, (_, index) => run.create(item(`n${index}`))));
  expect(await journalKeys(store)).toHaveLength(3);
  await run.finish();

  const next = await startUpdate(stack);
  const written = [];
  store.before = (verb, key) => verb === "put" && written.push(key);
  next.update.journal.note({ kind: "keep", keys: [7] });
  await next.finish();
  expect(written.filter((key) => key.endsWith(".log"))).toEqual([]);
  expect((await stored(stack)).resources[0]).toBe("n7");
});

test("the bytes written grow in line with the count of resources", async () => {
  const bytesFor = async (count) => {
    const { stack, store } = await stackOn(new MemoryStore());
    let total = 0;
    store.after = (verb, key) => void (total += verb === "put" ? store.objects.get(key).bytes.length : 0);
    const value = { text: "x".repeat(1000) };
    const run = await startUpdate(stack);
    for (let start = 0; start < count; start += 20) {
      const wave = Array.from({ length: 20 }, (_, index) => item(`n${start + index}`, value, { inputs: value }));
      await Promise.all(wave.map(run.create));
    }
    await run.finish();
    return total;
  };
  expect(await bytesFor(300)).toBeLessThan(5_000_000);
  expect((await bytesFor(5000)) / (await bytesFor(1000))).toBeLessThan(5.1);
});

test("version 1 of the format stays readable", async () => {
  const folder = scratch();
  cpSync(join(__dirname, "fixtures/interrupted-v1"), join(folder, ".pulumi"), { recursive: true });
  const backend = await backendOn(new FileStore(folder), "test://", stacks.contextWith());
  const stack = backend.stack(backend.parseStackName("dev", "proj"));
  expect(await stored(stack)).toEqual({ resources: ["a"], pending: ["b"] });
  await expect(stack.lock()).rejects.toThrow("ci@builder.test (purlin up, pid 4242");
});
