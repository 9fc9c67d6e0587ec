import { expect, test } from "vitest";
import { deriveKey } from "./derive.js";

test("a process derives each key once, and never gives it for another passphrase or salt", async () => {
  const derive = (passphrase, salt) => deriveKey(passphrase, Buffer.from(salt));
  const [key, again, ...others] = await Promise.all([
    derive("a", "1"),
    derive("a", "1"),
    derive("b", "1"),
    derive("a", "2"),
  ]);
  expect(again).toBe(key);
  const ciphertexts = await key.encrypt(["text"]);
  for (const other of others) expect(await other.decrypt(ciphertexts)).toEqual([undefined]);
});
