// Providers depend on what they are sent, so the same program must send them the same under both tools.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { pulumiCli } from "../../support/peers.js";
import { purlinCommand } from "../../support/project.js";
import { compareRecordings } from "./wire/compare.js";
import { DOCUMENTED, isNewSincePackagedCli } from "./wire/known-differences.js";
import { recordLifecycle } from "./wire/record.js";

test("providers get what the Pulumi CLI sends them, but for the documented differences", async () => {
  const peer = [await pulumiCli()];
  const [pulumi, purlin] = await Promise.all([recordLifecycle(peer), recordLifecycle(purlinCommand)]);
  const requests = Object.values(pulumi).flat();
  const methods = new Set(requests.map(({ method }) => method));
  const expected = "checkConfig diffConfig configure check diff create read update delete invoke construct call";
  expect([...methods]).toEqual(expect.arrayContaining(expected.split(" ")));
  for (const kind of ['"hash"', '"value":"second-password"', "04da6b54", '"custom":{']) {
    expect(JSON.stringify(requests)).toContain(kind);
  }

  const rules = [...Object.values(DOCUMENTED), ...(methods.has("handshake") ? [] : [isNewSincePackagedCli])];
  expect(compareRecordings(pulumi, purlin).filter((found) => !rules.some((rule) => rule(found)))).toEqual([]);
});

test("the docs list each difference", () => {
  const page = readFileSync(join(repoRoot, "docs/provider-protocol.md"), "utf8");
  expect(Object.keys(DOCUMENTED).filter((words) => !page.includes(words))).toEqual([]);
});
