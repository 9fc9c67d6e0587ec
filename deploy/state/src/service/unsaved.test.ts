import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contextWith } from "../test-support/stacks.js";
import { Refusal, refusedBy } from "./refusal.js";
import { takeUpUnsavedResults, unsavedFolder } from "./unsaved.js";

test.each([
  ["are saved if the stack is as their update left it", 7, true, ["a-1"], /Recovered/],
  ["are kept and named if the stack has changed since", 8, true, [], /has changed since.*update-7\.json/],
  ["are kept and named if another stack has taken the name", 7, false, [], /has changed since/],
])("results on local disk %s", async (_name, stackVersion, knowsUpdate, savedIds, notice) => {
  const context = contextWith();
  const address = "https://service.invalid";
  const call = async () => (knowsUpdate ? {} : Promise.reject(refusedBy(address, new Refusal(404, "", false))));
  const place = { client: { address, context, call }, path: "/api/stacks/organization/proj/dev" };
  const file = join(unsavedFolder(place), "update-7.json");
  mkdirSync(unsavedFolder(place), { recursive: true });
  copyFileSync(join(__dirname, "fixtures/unsaved-v1.json"), file);

  const saved = [];
  await takeUpUnsavedResults({
    place,
    isUnchangedSince: async (version) => version === stackVersion,
    save: async ({ state }) => saved.push(...state.deployment.resources.map(({ id }) => id)),
  });
  expect([saved, existsSync(file)]).toEqual([savedIds, savedIds.length === 0]);
  expect(context.notices).toEqual([expect.stringMatching(notice)]);
});
