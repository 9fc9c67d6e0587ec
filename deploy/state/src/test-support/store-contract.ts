import { Secret } from "@purlin/protocol/values";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { backendOn } from "../backend/open.js";
import { Bucket, mapConcurrently } from "../stores/bucket.js";
import { ABSENT } from "../stores/model.js";
import { describeBackendContract } from "./backend-contract.js";
import { contextWith, deploy, item, newStack } from "./stacks.js";

const bytes = (text) => Buffer.from(text);
const keysOf = (objects) => objects.map(({ key }) => key).sort();

/** What every `ObjectStore` must do, and the backend on it. `open` gives a store that is empty. */
export function describeStoreContract(name, { open, faults, keys }) {
  describeBackendContract(name, { open: async (env) => backendOn(await open(), name, contextWith(env)), faults, keys });

  describe(`the ${name} store`, () => {
    let store;
    beforeEach(async () => {
      store = await open();
    });
    afterEach(() => store.close());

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

    test("keeps nothing of an update but its result, and nothing of a stack that is renamed and removed", async () => {
      const backend = await backendOn(store, name, contextWith({ PULUMI_DIY_BACKEND_GZIP: "true" }));
      const stack = await newStack(backend);
      await deploy(stack, item("a", { password: new Secret("hunter2") }));
      expect([await store.list(".pulumi/journals/"), await store.list(".pulumi/locks/")]).toEqual([[], []]);
      await stack.changeTags(() => ({ team: "web" }));
      const renamed = backend.stack(backend.parseStackName("prod", "proj"));
      const locked = await stack.lock();
      await locked.rename(renamed.ref, locked.state.sealed());
      await locked.release();
      const again = await renamed.lock();
      await again.remove({ removeBackups: true });
      await again.release();
      expect(keysOf(await store.list(".pulumi/")).filter((key) => key.includes("prod"))).toEqual([]);
    });
  });
}
