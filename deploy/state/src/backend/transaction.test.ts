import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/files.js";
import { FileStore } from "../stores/file.js";
import { contextWith, stored } from "../test-support/stacks.js";
import { backendOn } from "./open.js";

/** A move and a rename that died after their decisions, and a move that died before its own. */
async function interruptedTransactions() {
  const folder = scratch();
  cpSync(join(__dirname, "fixtures/transactions-v1"), join(folder, ".pulumi"), { recursive: true });
  const backend = await backendOn(new FileStore(folder), "test://", contextWith());
  const resourcesOf = async (name) => (await stored(backend.stack(backend.parseStackName(name, "proj")))).resources;
  return { folder, resourcesOf };
}

test("version 1 of the format stays readable", async () => {
  const { resourcesOf } = await interruptedTransactions();
  const found = await Promise.all(["source", "target", "after", "undecided"].map(resourcesOf));
  expect(found).toEqual([["a"], ["b"], ["c"], ["d"]]);
  await expect(resourcesOf("before")).rejects.toMatchObject({ code: "stack/not-found" });
});

test("a decision of a later version is refused", async () => {
  const { folder, resourcesOf } = await interruptedTransactions();
  writeFileSync(join(folder, ".pulumi/decisions/1798190760178000000-0a.json"), '{"version":2,"committed":true}');
  await expect(resourcesOf("source")).rejects.toMatchObject({ code: "state/unsupported" });
});
