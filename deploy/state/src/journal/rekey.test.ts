import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { instantKey, item, keyring, MemoryStore, secrets, stackOn, startUpdate } from "../test-support/stacks.js";

const CHECKPOINT = ".pulumi/stacks/proj/dev.json";
const withSecret = (name) => item(name, { password: new Secret(`secret of ${name}`) });

test("a change of key and a rename reach a journal that was never applied: in the backend, on local disk, and where damaged", async () => {
  const { stack, store, context, backend } = await stackOn(new MemoryStore());
  const run = await startUpdate(stack);
  await run.update.journal.record({ kind: "add", key: 0, resource: withSecret("a") });
  await run.update.journal.record({ kind: "add", key: 1, resource: withSecret("b") });
  for (const { key } of await store.list(".pulumi/locks/")) await store.delete(key);
  await run.update.journal.record({ kind: "add", key: 2, resource: withSecret("c") });
  await expect(run.finish()).rejects.toMatchObject({ code: "state/lock-lost" });
  await store.put(CHECKPOINT, Buffer.from(`${(await store.get(CHECKPOINT)).bytes.toString()}\n`));

  const unsaved = join(context.env.PULUMI_HOME, "unsaved");
  const localFile = join(unsaved, readdirSync(unsaved, { recursive: true }).at(-1));
  const segments = (await store.list(".pulumi/journals/")).map(({ key }) => key);
  const openedBy = async (key) => {
    const crypter = await key.unlock();
    const text = [...segments.map((name) => store.objects.get(name).bytes), readFileSync(localFile)].join("");
    return (await crypter.decrypt(text.match(/v1:[^"]+/g))).filter(Boolean);
  };
  const report = async () => {
    await stack.read();
    return context.notices.at(-1);
  };
  const plaintexts = await openedBy(secrets);
  expect(new Set(plaintexts).size).toBe(3);

  const moveTo = async (key) => {
    const locked = await stack.lock();
    await locked.save(locked.state.sealed(), { secrets: key });
    return stack.rekeyCopies(keyring, key).finally(() => locked.release());
  };
  expect((await moveTo(instantKey("b"))).left).toEqual([]);
  expect([await openedBy(secrets), await openedBy(instantKey("b"))]).toEqual([[], plaintexts]);
  expect(await report()).toMatch(/not applied[^]*Item::a[^]*Item::b[^]*Item::c/);

  const damaged = store.objects.get(segments[2]).bytes.toString().replace("Item::b", "Item::z");
  await store.put(segments[2], Buffer.from(damaged));
  await moveTo(instantKey("c"));
  expect(await openedBy(instantKey("c"))).toEqual(plaintexts);
  expect(await report()).not.toContain("Item::z");

  const renamed = backend.stack(backend.parseStackName("prod", "proj"));
  const locked = await stack.lock();
  await locked.rename(renamed.ref, locked.state.sealed()).finally(() => locked.release());
  await renamed.read();
  expect(context.notices.at(-1)).toMatch(/not applied.*proj\/prod.* and .*unsaved[^]*Item::a[^]*Item::c/);
});
