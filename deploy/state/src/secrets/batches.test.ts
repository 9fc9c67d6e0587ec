import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { backendOn } from "../backend/open.js";
import { UserError } from "../error-codes.js";
import { contextWith, instantKey, item, MemoryStore, newStack, startUpdate, stored } from "../test-support/stacks.js";
import { batchesOf, reencryptAll } from "./batches.js";
import { succeeding, withSuccessor } from "./lineage.js";
import { remoteKey } from "./test-support/remote-key.js";

const withSecret = (name) => item(name, { password: new Secret(`password of ${name}`) });

async function stackUnder(key) {
  return newStack(await backendOn(new MemoryStore(), "test://", contextWith()), "dev", key.secrets);
}

test("a batch ends at a thousand texts, or at a few megabytes", () => {
  const sizes = (texts) => [...batchesOf(texts, (text) => [text])].map(({ items }) => items.length);
  expect(sizes(Array(2001).fill("x"))).toEqual([1000, 1000, 1]);
  expect(sizes(Array(3).fill("x".repeat(3 * 2 ** 20)))).toEqual([2, 1]);
});

test("steps that finish together share their requests, and no secret is encrypted twice", async () => {
  const key = remoteKey();
  const stack = await stackUnder(key);
  const first = await startUpdate(stack, key);
  await Promise.all(Array.from({ length: 1500 }, (_, index) => first.create(withSecret(`r${index}`))));
  await first.finish();
  await (await startUpdate(stack, key)).finish();
  expect(key.calls).toEqual(["encrypt 1000", "encrypt 500", "decrypt 1000", "decrypt 500"]);
});

test("a step whose secrets cannot be encrypted does not begin", async () => {
  const key = remoteKey();
  const stack = await stackUnder(key);
  const run = await startUpdate(stack, key);
  key.beforeAnswer = () => Promise.reject(new UserError("The service is down.", { code: "secrets/key-service" }));
  await expect(run.begin(withSecret("a"))).rejects.toThrow("is down");
  await run.finish();
  expect(await stored(stack, key.keyring)).toEqual({ resources: [], pending: [] });
});

test("a stack moves to another key from one that cannot be handed over", async () => {
  const [key, next] = [remoteKey(), instantKey("next")];
  expect(await withSuccessor(key.secrets, next)).toBe(key.secrets);
  const crypter = await (await succeeding([key.secrets], next)).unlock();
  const earlier = await key.secrets.unlock();
  const [[old], [current]] = [await earlier.encrypt(["old"]), await crypter.encrypt(["current"])];
  const renewed = await reencryptAll(crypter, [earlier], [old, current, "damaged"]);
  expect([renewed.get(current), renewed.has("damaged")]).toEqual([current, false]);
  expect(await crypter.decrypt([renewed.get(old)])).toEqual(["old"]);
});
