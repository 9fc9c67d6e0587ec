import { join } from "node:path";
import { inspect } from "node:util";
import { Masker } from "@purlin/protocol/masking";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { ambientSecrets } from "./ambient.js";

function masked(env, text) {
  const masker = new Masker();
  masker.learnTexts(ambientSecrets({ env, cwd: scratch() }));
  return masker.mask(text);
}

test.each([
  ["PULUMI_CONFIG_PASSPHRASE", "$"],
  ["PURLIN_PREVIOUS_PASSPHRASE", "$"],
  ["PURLIN_OTHER_PASSPHRASES", "another-one-entirely\r\n $\n"],
  ["VAULT_TOKEN", "$"],
  ["AWS_SECRET_ACCESS_KEY", "$"],
  ["AZURE_STORAGE_CONNECTION_STRING", "AccountName=shop;AccountKey=$"],
  ["PULUMI_BACKEND_URL", "postgres://app:$@db/state"],
  ["GOOGLE_CREDENTIALS", '{"project_id":"shop","private_key":"$"}'],
])("the secret in %s is hidden, and the rest is not", (name, form) => {
  expect(masked({ [name]: form.replace("$", "Master7xk2Pass") }, "shop Master7xk2Pass")).toBe("shop [secret]");
});

test("so is the passphrase in a file, and a file that is gone is no error", () => {
  const folder = scratch();
  writeFiles(folder, { pass: "Master7xk2Pass\n" });
  expect(masked({ PULUMI_CONFIG_PASSPHRASE_FILE: join(folder, "pass") }, "Master7xk2Pass")).toBe("[secret]");
  expect(masked({ PULUMI_CONFIG_PASSPHRASE_FILE: join(folder, "pass", "gone") }, "text")).toBe("text");
});

test("a short one is hidden only after the name of its variable", () => {
  const env = { PULUMI_CONFIG_PASSPHRASE: "testing" };
  const printed = ["PULUMI_CONFIG_PASSPHRASE=testing", inspect(env), JSON.stringify(env), "testing"];
  expect(printed.map((text) => masked(env, text))).toEqual(["[secret]", "{ [secret] }", "{[secret]}", "testing"]);
});
