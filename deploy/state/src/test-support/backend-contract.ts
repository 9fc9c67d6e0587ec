// Knows a backend by its interfaces alone, so it fits one that is built on no `ObjectStore`.
import { Secret } from "@purlin/protocol/values";
import { afterEach, describe, expect, test } from "vitest";
import { parseDeployment } from "../checkpoint/stack-state.js";
import { jsonBytes } from "../large-json/index.js";
import * as updates from "./updates.js";
import { item, namesOf } from "./updates.js";

const LOCAL_KEYS = { keyring: updates.keyring, keyFor: () => updates.secrets };

const holding = (...resources) => ({ resources, pendingOperations: [] });

async function outcomesOf(attempts) {
  const settled = await Promise.allSettled(attempts);
  const outcomes = settled.map(({ status, reason }) => (status === "fulfilled" ? "won" : reason.code));
  return outcomes.sort((left, right) => left.localeCompare(right));
}

async function underLock(stack, work) {
  const locked = await stack.lock();
  return work(locked).finally(() => locked.release());
}

/**
 * What every backend must do.
 * - `open(env)` gives a `Backend` with no stacks.
 * - `keys` has a `keyring`, and `keyFor(ref)`, which gives the key of a new stack.
 * - `faults` is for one behind a network: `dropEvery(n)` breaks each nth exchange, 1 breaks all and 0 none.
 * - `hasOnlyPulumiRoutes` is for a service that cannot ask a run to stop or prove it dead, and counts every write.
 */
export function describeBackendContract(name, { open, faults, keys = LOCAL_KEYS, hasOnlyPulumiRoutes = false }) {
  const { keyring, keyFor } = keys;
  let backend;
  const stackNamed = (text) => backend.stack(backend.parseStackName(text, "proj"));
  const newStack = (text) => updates.newStack(backend, text, keyFor(stackNamed(text).ref));
  const startUpdate = (stack) => updates.startUpdate(stack, { keyring, secrets: keyFor(stack.ref) });
  const stored = (stack) => updates.stored(stack, keyring);

  async function firstStack(env = {}) {
    backend = await open(env);
    return newStack("dev");
  }

  async function deploy(stack, ...resources) {
    const run = await startUpdate(stack);
    await Promise.all(resources.map(run.create));
    await run.finish();
  }

  describe(`the ${name} backend`, () => {
    afterEach(async () => {
      faults?.dropEvery(0);
      await backend.close();
    });

    test("knows a stack by each form of its name, and lists by organization and project", async () => {
      const { ref } = await firstStack();
      const organization = backend.defaultOrganization;
      expect(ref).toEqual({ organization, project: "proj", name: "dev", fullName: `${organization}/proj/dev` });
      expect([stackNamed(`${organization}/dev`).ref, backend.parseStackName(ref.fullName)]).toEqual([ref, ref]);
      const elsewhere = await newStack(`${organization}/other/dev`);
      expect(await backend.listStacks()).toEqual([elsewhere.ref, ref]);
      expect(await backend.listStacks({ organization, project: "proj" })).toEqual([ref]);
      expect(await stackNamed("none").exists()).toBe(false);
      await expect(stackNamed("none").read()).rejects.toMatchObject({ code: "stack/not-found" });
    });

    test("finds the stacks that read a stack, as their states come to have and to lose the reference", async () => {
      const { ref } = await firstStack();
      const reference = (name) => item("ref", {}, { type: "pulumi:pulumi:StackReference", id: name, inputs: { name } });
      const [near, far] = [await newStack("near"), await newStack(`${ref.organization}/other/far`)];
      await deploy(stackNamed("dev"), reference("dev"));
      expect(await backend.readersOf(ref)).toEqual([]);
      await deploy(near, reference("dev"));
      await deploy(far, reference(ref.fullName));
      expect(await backend.readersOf(ref)).toEqual([far.ref, near.ref]);
      expect(await backend.readersOf(near.ref)).toEqual([]);
      await underLock(near, (locked) => locked.save(holding()));
      expect(await backend.readersOf(ref)).toEqual([far.ref]);
      await underLock(far, (locked) => locked.remove());
      expect(await backend.readersOf(ref)).toEqual([]);
    });

    test("lets one of several racing callers create a stack, and one update it", async () => {
      backend = await open({});
      const creates = [1, 2, 3].map(() => newStack("dev"));
      expect(await outcomesOf(creates)).toEqual(["stack/exists", "stack/exists", "won"]);
      const stack = stackNamed("dev");
      const runs = [1, 2, 3].map(() => startUpdate(stack));
      expect(await outcomesOf(runs)).toEqual(["stack/locked", "stack/locked", "won"]);
      expect(await stack.isLocked()).toBe(true);
      await (await Promise.any(runs)).finish();
      expect(await stack.isLocked()).toBe(false);
    });

    test("has a step stored once its record resolves, with its secrets encrypted", async () => {
      const stack = await firstStack();
      const run = await startUpdate(stack);
      await run.create(item("a", { password: new Secret("hunter2") }));
      const finishB = await run.begin(item("b"));
      expect(await stored(stack)).toEqual({ resources: ["a"], pending: ["b"] });
      const meanwhile = await stack.read();
      expect(meanwhile.withoutRunningOperations().sealed().pendingOperations).toEqual([]);
      expect(JSON.stringify(await meanwhile.export())).not.toContain("hunter2");
      await finishB();
      await run.finish();
      expect(await stored(stack)).toEqual({ resources: ["a", "b"], pending: [] });
      const { resources } = await (await stack.read()).snapshot(keyring);
      expect(resources[0].outputs.password.value).toBe("hunter2");
    });

    test("keeps each update in the history, with the state that it left", async () => {
      const stack = await firstStack();
      await deploy(stack, item("a"));
      await deploy(stack, item("b"));
      const entries = [2, 1].map((version) => ({ version, kind: "update", result: "succeeded" }));
      expect(await stack.history()).toMatchObject(entries);
      expect(await stack.history({ pageSize: 1, page: 2 })).toMatchObject([{ version: 1 }]);
      expect(namesOf((await stack.stateAt(1)).sealed().resources)).toEqual(["a"]);
    });

    test("encrypts an export that is imported in the clear, and refuses a state that is not valid", async () => {
      const stack = await firstStack();
      await deploy(stack, item("a", { password: new Secret("hunter2") }));
      const exported = jsonBytes(await (await stack.read()).export(keyring));
      expect(exported.toString()).toContain("hunter2");
      await underLock(stack, async (locked) => {
        await locked.save(holding());
        const orphan = item("b", {}, { parent: item("gone").urn });
        await expect(locked.save(holding(orphan))).rejects.toMatchObject({ code: "state/integrity" });
        await locked.replace(parseDeployment(exported, "export.json"), keyring);
      });
      expect(await stored(stack)).toEqual({ resources: ["a"], pending: [] });
      expect(JSON.stringify(await (await stack.read()).export())).not.toContain("hunter2");
    });

    test("saves two stacks together", async () => {
      const [source, target] = [await firstStack(), await newStack("prod")];
      await deploy(source, item("a"));
      const move = (own, theirs) => own.saveTogether({ snapshot: holding() }, theirs, { snapshot: own.state.sealed() });
      await underLock(source, (own) => underLock(target, (theirs) => move(own, theirs)));
      expect([(await stored(source)).resources, (await stored(target)).resources]).toEqual([[], ["a"]]);
    });

    test("recovers an update whose lock was taken away, and does not let it save", async () => {
      const stack = await firstStack();
      const run = await startUpdate(stack);
      await run.create(item("a"));
      await stack.cancel({ force: true });
      await deploy(stack, item("b"));
      await expect(run.finish()).rejects.toMatchObject({ code: "state/lock-lost" });
      expect((await stored(stack)).resources.sort()).toEqual(["a", "b"]);
    });

    test.skipIf(hasOnlyPulumiRoutes)("passes a cancel to the run that holds the lock", async () => {
      const stack = await firstStack();
      const run = await startUpdate(stack);
      expect(await stack.cancel()).toMatchObject([{ action: "asked-to-stop" }]);
      expect(run.locked.stopped.reason.code).toBe("stack/cancelled");
      await run.finish();
    });

    test("keeps all of the tags that are set at once", async () => {
      const stack = await firstStack();
      await Promise.all(["a", "b", "c"].map((tag) => stack.changeTags((tags) => ({ ...tags, [tag]: "1" }))));
      expect(await stack.tags()).toEqual({ a: "1", b: "1", c: "1" });
    });

    test("renames a stack with its history and tags, and removes it", async () => {
      const stack = await firstStack();
      await newStack("dev2");
      await deploy(stack, item("a"));
      await stack.changeTags(() => ({ team: "web" }));
      const renamed = stackNamed("prod");
      const names = async () => (await backend.listStacks({ project: "proj" })).map((ref) => ref.name);
      await underLock(stack, (locked) => locked.rename(renamed.ref, locked.state.sealed()));
      expect(await names()).toEqual(["dev2", "prod"]);
      const entries = (await renamed.history()).filter(({ kind }) => !hasOnlyPulumiRoutes || kind === "update");
      expect([await renamed.tags(), entries.length]).toEqual([{ team: "web" }, 1]);
      await underLock(renamed, (locked) => locked.remove());
      expect(await names()).toEqual(["dev2"]);
    });

    test.runIf(faults)("rides out requests that fail and answers that are lost", async () => {
      const stack = await firstStack();
      faults.dropEvery(7);
      const run = await startUpdate(stack);
      for (const name of ["a", "b", "c"]) await run.create(item(name));
      await run.finish();
      faults.dropEvery(0);
      expect(await stored(stack)).toEqual({ resources: ["a", "b", "c"], pending: [] });
      expect(await stack.history()).toHaveLength(1);
    });

    test.runIf(faults)("stops in a long outage, and takes up the results from local disk afterwards", async () => {
      const stack = await firstStack({ PURLIN_BACKEND_RETRY_SECONDS: "0.2" });
      const run = await startUpdate(stack);
      const finishA = await run.begin(item("a"));
      faults.dropEvery(1);
      await finishA();
      expect(run.locked.stopped.reason.code).toBe("backend/unavailable");
      await expect(run.begin(item("b"))).rejects.toMatchObject({ code: "backend/unavailable" });
      await expect(run.finish()).rejects.toThrow(/kept in .*unsaved/);
      faults.dropEvery(0);
      if (hasOnlyPulumiRoutes) await stack.cancel();
      await deploy(stack, item("c"));
      const { resources, pending } = await stored(stack);
      expect([resources.sort(), pending]).toEqual([["a", "c"], []]);
    });
  });
}
