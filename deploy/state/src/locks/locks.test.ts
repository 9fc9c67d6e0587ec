import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { MemoryStore, stackOn } from "../test-support/stacks.js";
import { thisProcess } from "./owner.js";

const LOCK = ".pulumi/locks/organization/proj/dev/theirs.json";
const self = thisProcess({}, "up");
const endedPid = spawnSync(process.execPath, ["--version"]).pid;
const withDetails = (details, rest = {}) => ({ ...self, ...rest, purlin: { ...self.purlin, ...details } });
const byPulumi = (rest) => ({ ...self, purlin: undefined, ...rest });
const onLinux = process.platform === "linux";

async function lockedBy(owner, store) {
  const setup = await stackOn(store);
  await setup.store.put(LOCK, Buffer.from(typeof owner === "string" ? owner : JSON.stringify(owner)));
  return setup;
}

const beforeBoot = withDetails({ bootId: "earlier" }, { timestamp: "2001-01-01T00:00:00Z" });

test.each([
  ["a process that has ended", { ...self, pid: endedPid }],
  ["a Pulumi process that has ended", byPulumi({ pid: endedPid })],
  ["a process from before this machine started", beforeBoot],
  ...(onLinux ? [["a process whose ID another now has", withDetails({ processStart: "1" })]] : []),
])("the lock of %s is cleared with a notice", async (_name, owner) => {
  const { stack, context } = await lockedBy(owner);
  expect(await stack.isLocked()).toBe(false);
  await (await stack.lock()).release();
  expect(context.notices).toEqual([expect.stringContaining(`pid ${owner.pid}`)]);
});

test.each([
  ["a live process", self, `${self.username}@${self.hostname} (purlin up, pid ${process.pid}`],
  ["a live Pulumi process", byPulumi(), `(pulumi, pid ${process.pid}`],
  ["another machine", byPulumi({ hostname: "elsewhere", pid: endedPid }), "@elsewhere"],
  ["another container of the same name", withDetails({ pidNamespace: "other" }, { pid: endedPid }), "purlin up"],
  ["another machine of the same name", withDetails({ bootId: "other" }, { pid: endedPid }), "purlin up"],
  ["a later release", withDetails({ version: 2 }, { pid: endedPid }), "purlin up"],
  ["someone who wrote no JSON", "", "an unknown owner"],
])("the lock of %s stops writers and not readers", async (_name, owner, named) => {
  const { stack, store } = await lockedBy(owner);
  await expect(stack.lock()).rejects.toMatchObject({ code: "stack/locked", message: expect.stringContaining(named) });
  expect((await stack.read()).resourceCount).toBe(0);
  expect((await store.list(".pulumi/locks/")).map(({ key }) => key)).toEqual([LOCK]);
});

test("in a shared store, an older lock from a machine of the same name may be a clone's", async () => {
  const { stack } = await lockedBy(beforeBoot, new MemoryStore());
  await expect(stack.lock()).rejects.toMatchObject({ code: "stack/locked" });
});

test("a timeout waits for a live owner, and a signal ends the wait", async () => {
  const { stack, context } = await stackOn();
  const first = await stack.lock();
  await expect(stack.lock({ timeoutMs: 1 })).rejects.toMatchObject({ code: "stack/locked" });
  await expect(stack.lock({ timeoutMs: 1e9, signal: AbortSignal.abort() })).rejects.toThrow("locked by");
  const second = stack.lock({ timeoutMs: 1e9 });
  await expect.poll(() => context.notices.join(), { timeout: 60_000 }).toContain("Waiting for the lock");
  await first.release();
  await (await second).release();
});

test("cancel removes the lock of a Pulumi run elsewhere, and of one running here only by force", async () => {
  const elsewhere = await lockedBy(byPulumi({ hostname: "elsewhere" }));
  expect(await elsewhere.stack.cancel()).toMatchObject([{ action: "lock-removed" }]);
  const here = await lockedBy(byPulumi());
  await expect(here.stack.cancel()).rejects.toThrow("--force");
  await here.stack.cancel({ force: true });
  expect([await elsewhere.stack.isLocked(), await here.stack.isLocked()]).toEqual([false, false]);
});

test("a run notices that its lock is gone even while it writes nothing", async () => {
  const { stack } = await stackOn();
  const locked = await stack.lock();
  await stack.cancel({ force: true });
  await expect.poll(() => locked.stopped.reason?.code, { timeout: 60_000 }).toBe("state/lock-lost");
});
