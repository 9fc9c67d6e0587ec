import { expect, test } from "vitest";
import { withoutSecrets, withPassphrases } from "./known-secrets.js";

test.each([
  ["a long passphrase is a secret by itself", "Master7xk2Pass", ["Master7xk2Pass"]],
  ["a short one is one only after its variable's name", "dev", ["PULUMI_CONFIG_PASSPHRASE=dev"]],
  ["an empty one is none", "", []],
])("%s", (_name, passphrase, texts) => {
  expect(withPassphrases({ secretTexts: [] }, { PULUMI_CONFIG_PASSPHRASE: passphrase }).secretTexts).toEqual(texts);
});

test("a message loses its secrets, and keeps words that only contain a short one", () => {
  const config = { secretTexts: ["Tok7xk2Long99", "on", ""] };
  expect(withoutSecrets("rotation to token=Tok7xk2Long99", config)).toBe("rotation to token=[secret]");
});
