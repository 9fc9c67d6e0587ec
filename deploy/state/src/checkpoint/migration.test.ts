import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { migrationOf, withoutMigration } from "../backend/next-state.js";
import { parseDeployment } from "./stack-state.js";

const text = readFileSync(join(__dirname, "fixtures/migration-left-v1.json"), "utf8");

test("the mark of a migration is read, hides no key, and is written back as it was", async () => {
  const state = parseDeployment(Buffer.from(text), "state.json");
  const key = { type: "passphrase", state: { salt: "a" } };
  expect(migrationOf(state)).toMatchObject({ role: "left", backend: "https://purlin.example.com" });
  expect(state.secretsProvider).toEqual(key);
  expect(await state.export()).toEqual(JSON.parse(text));
  expect((await withoutMigration(state).export()).deployment.secrets_providers).toEqual(key);
});

test("a mark of a later version is refused", () => {
  const later = Buffer.from(text.replace('"version": 1', '"version": 2'));
  expect(() => parseDeployment(later, "state.json")).toThrow("Upgrade Purlin");
});
