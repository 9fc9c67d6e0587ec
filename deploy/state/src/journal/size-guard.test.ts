import { Secret } from "@purlin/protocol/values";
import { expect, test, vi } from "vitest";
import { deploy, item, secrets, stackOn, startUpdate, stored } from "../test-support/stacks.js";

vi.mock("../checkpoint/limits.js", () => ({
  MEGABYTE: 1000,
  GROWTH_LIMIT_BYTES: 100_000,
  LARGEST_STATE_BYTES: 150_000,
}));

const sized = (name, kilobytes) => item(name, { text: "x".repeat(kilobytes * 1000) });
const save = async (stack, ...resources) => {
  const locked = await stack.lock({ allowDamaged: true });
  await locked.save({ resources, pendingOperations: [] }, { secrets }).finally(() => locked.release());
};

test.each([
  ["plain", {}],
  ["compressed", { PULUMI_DIY_BACKEND_GZIP: "true" }],
])("a create that would not fit in a %s state never begins, and those in flight are saved", async (_kind, env) => {
  const { stack } = await stackOn(undefined, env);
  await save(stack, sized("a", 70));
  const run = await startUpdate(stack);
  const finishB = await run.begin(sized("b", 20));
  // It fits as plain text, but not as a ciphertext.
  await expect(run.begin(item("c", { text: new Secret("x".repeat(8000)) }))).rejects.toThrow("grow past 100 MB");
  await finishB();
  await run.finish();
  expect(await stored(stack)).toEqual({ resources: ["b", "a"], pending: [] });
});

test("a result that takes the state past the limit is saved, and stops the update", async () => {
  const { stack } = await stackOn();
  await save(stack, sized("a", 70));
  const run = await startUpdate(stack);
  run.update.journal.note({ kind: "add", key: 1, resource: sized("b", 40) });
  expect(run.locked.stopped.reason.code).toBe("state/too-large");
  await run.finish();
  expect((await stored(stack)).resources).toEqual(["b", "a"]);
});

test("a state over the limit can change and shrink, and then grow again", async () => {
  const { stack } = await stackOn();
  await save(stack, sized("a", 30), sized("b", 30), sized("c", 60));
  const { locked, update, finish } = await startUpdate(stack);
  await update.journal.record({ kind: "add", key: 3, supersedes: 0, resource: sized("a", 30) });
  await update.journal.record({ kind: "begin", operation: 0, type: "deleting", resource: sized("c", 60) });
  await update.journal.record({ kind: "remove", key: 2, ends: 0 });
  expect(locked.stopped.aborted).toBe(false);
  await finish();
  await deploy(stack, sized("d", 30));
  expect((await stored(stack)).resources).toEqual(["d", "a", "b"]);
});

test("an update whose journal is full stops, and the next goes on", async () => {
  const { stack } = await stackOn();
  const run = await startUpdate(stack);
  await run.create(sized("a", 40));
  await expect(run.begin(sized("b", 25))).rejects.toThrow("has recorded 100 MB");
  await run.finish();
  await deploy(stack, sized("b", 25));
  expect((await stored(stack)).resources).toEqual(["b", "a"]);
});

test("a checkpoint that could not be read is never written, and the stack can still be read and replaced", async () => {
  const { stack } = await stackOn();
  await save(stack, sized("a", 90));
  await expect(save(stack, sized("a", 160))).rejects.toMatchObject({ code: "state/too-large" });
  const run = await startUpdate(stack);
  await run.update.journal.record({ kind: "add", key: 1, resource: sized("b", 70) });
  await expect(run.finish()).rejects.toThrow("The finished steps are kept");
  expect((await stored(stack)).resources).toEqual(["b", "a"]);
  await save(stack, sized("b", 70));
  await deploy(stack, item("c"));
  expect((await stored(stack)).resources).toEqual(["c", "b"]);
});
