import { Secret } from "@purlin/protocol/values";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { backendOn } from "../backend/open.js";
import { Bucket, mapConcurrently } from "../stores/bucket.js";
import { ABSENT } from "../stores/model.js";
import { contextWith, deploy, item, keyring, newStack, startUpdate, stored } from "./stacks.js";

const bytes = (text) => Buffer.from(text);
const keysOf = (objects) => objects.map(({ key }) => key).sort();
const byText = (left, right) => left.localeCompare(right);

/**
 * What every backend must do. `open` gives a store that is empty.
 * `faults` is for one behind a network: `dropEvery(n)` breaks each nth exchange, 1 breaks all and 0 none.
 */
export function describeBackendContract(name, { open, faults }) {
  describe(`the ${name} backend`, () => {
    let store;
    beforeEach(async () => {
      store = await open();
    });
    afterEach(async () => {
      faults?.dropEvery(0);
      await store.close();
    });
    const backendWith = (env) => backendOn(store, name, contextWith(env));

    test("gives back any bytes, and nothing once they are deleted", async () => {
      const binary = Buffer.from([0x1f, 0x8b, 0, 255, 10, 13]);
      expect(await store.get("a/b")).toBeUndefined();
      const revision = await store.put("a/b", binary);
      await store.put("a/empty", bytes(""));
      expect(await store.get("a/b")).toEqual({ bytes: binary, revision });
      expect((await store.get("a/empty")).bytes).toHaveLength(0);
      await store.delete("a/b");
      await store.delete("a/b");
      expect(await store.get("a/b")).toBeUndefined();
    });

    test("lets one of several racing writers create an object, and one replace it", async () => {
      // MinIO drops the connection after it refuses a write, so this needs the retries.
      const bucket = new Bucket(store, contextWith());
      let condition = ABSENT;
      for (const round of ["first", "second"]) {
        const texts = [0, 1, 2, 3, 4].map((writer) => `${round} ${writer}`);
        const revisions = await Promise.all(texts.map((text) => bucket.put("raced", bytes(text), condition)));
        const winners = texts.filter((_text, index) => revisions[index] !== undefined);
        expect(winners).toEqual([(await bucket.get("raced")).bytes.toString()]);
        condition = revisions.find(Boolean);
      }
    });

    test("lists by literal prefix, past the end of a page", async () => {
      const keys = Array.from({ length: 10 }, (_, index) => `p/a_b/${index}`);
      await mapConcurrently([...keys, "p/axb/0", "p/a_b2/0"], (key) => store.put(key, bytes("x")));
      expect(keysOf(await store.list("p/a_b/", 4))).toEqual(keys.sort());
      expect(keysOf(await store.list("p/ax"))).toEqual(["p/axb/0"]);
      expect(await store.list("none/")).toEqual([]);
    });

    test("lets one of several racing callers create a stack, and one lock it", async () => {
      const backend = await backendWith();
      const outcomes = (attempts) =>
        Promise.all(
          attempts.map((attempt) =>
            attempt.then(
              () => "won",
              ({ code }) => code,
            ),
          ),
        );
      const creates = await outcomes([1, 2, 3].map(() => newStack(backend)));
      expect(creates.sort(byText)).toEqual(["stack/exists", "stack/exists", "won"]);
      const stack = backend.stack(backend.parseStackName("dev", "proj"));
      const locks = [1, 2, 3].map(() => stack.lock());
      expect((await outcomes(locks)).sort(byText)).toEqual(["stack/locked", "stack/locked", "won"]);
      await (await Promise.any(locks)).release();
      expect(await stack.isLocked()).toBe(false);
    });

    test("shows readers an update under way, and leaves a plain checkpoint after it", async () => {
      const stack = await newStack(await backendWith({ PULUMI_DIY_BACKEND_GZIP: "true" }));
      const run = await startUpdate(stack);
      await run.create(item("a", { password: new Secret("hunter2") }));
      const finishB = await run.begin(item("b"));
      expect(await stored(stack)).toEqual({ resources: ["a"], pending: ["b"] });
      await finishB();
      await run.finish();
      const { resources } = await (await stack.stateAt(1)).snapshot(keyring);
      expect(resources[0].outputs.password.value).toBe("hunter2");
      expect(await stored(stack)).toEqual({ resources: ["a", "b"], pending: [] });
      expect(await store.list(".pulumi/journals/")).toEqual([]);
      expect(await store.list(".pulumi/locks/")).toEqual([]);
    });

    test("recovers an update whose lock was taken away, and does not let it save", async () => {
      const stack = await newStack(await backendWith());
      const run = await startUpdate(stack);
      await run.create(item("a"));
      await stack.cancel({ force: true });
      await deploy(stack, item("b"));
      await expect(run.finish()).rejects.toMatchObject({ code: "state/lock-lost" });
      expect((await stored(stack)).resources.sort()).toEqual(["a", "b"]);
    });

    test("passes a cancel to the run that holds the lock", async () => {
      const stack = await newStack(await backendWith());
      const locked = await stack.lock();
      expect(await stack.cancel()).toMatchObject([{ action: "asked-to-stop" }]);
      expect(locked.stopped.reason.code).toBe("stack/cancelled");
      await locked.release();
    });

    test("renames and removes a stack with its history and tags", async () => {
      const backend = await backendWith();
      const stack = await newStack(backend);
      await newStack(backend, "dev2");
      await deploy(stack, item("a"));
      await stack.changeTags(() => ({ team: "web" }));
      const renamed = backend.stack(backend.parseStackName("prod", "proj"));
      const locked = await stack.lock();
      await locked.rename(renamed.ref, locked.state.sealed());
      await locked.release();
      expect((await backend.listStacks("proj")).map((ref) => ref.name)).toEqual(["dev2", "prod"]);
      expect([await renamed.tags(), (await renamed.history()).length]).toEqual([{ team: "web" }, 1]);
      const again = await renamed.lock();
      await again.remove({ removeBackups: true });
      await again.release();
      expect(keysOf(await store.list(".pulumi/")).filter((key) => key.includes("prod"))).toEqual([]);
    });

    test.runIf(faults)("rides out requests that fail and answers that are lost", async () => {
      const stack = await newStack(await backendWith());
      faults.dropEvery(7);
      const run = await startUpdate(stack);
      for (const name of ["a", "b", "c"]) await run.create(item(name));
      await run.finish();
      faults.dropEvery(0);
      expect(await stored(stack)).toEqual({ resources: ["a", "b", "c"], pending: [] });
      expect(await stack.history()).toHaveLength(1);
    });

    test.runIf(faults)("stops in a long outage, and takes up the results from local disk afterwards", async () => {
      const stack = await newStack(await backendWith({ PURLIN_BACKEND_RETRY_SECONDS: "0.2" }));
      const run = await startUpdate(stack);
      const finishA = await run.begin(item("a"));
      faults.dropEvery(1);
      await finishA();
      expect(run.locked.stopped.reason.code).toBe("backend/unavailable");
      await expect(run.begin(item("b"))).rejects.toMatchObject({ code: "backend/unavailable" });
      await expect(run.finish()).rejects.toThrow(/kept in .*unsaved/);
      faults.dropEvery(0);
      await deploy(stack, item("c"));
      const { resources, pending } = await stored(stack);
      expect([resources.sort(), pending]).toEqual([["a", "c"], []]);
    });
  });
}
