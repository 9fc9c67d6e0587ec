// The server replays Pulumi's entries as Pulumi does. Whenever a client dies, that must give what Purlin's replay gives.
import { expect, test, vi } from "vitest";
import { checkRandomSequences } from "../../../deploy/engine/src/test-support/random-sequences.js";
import { TestStack } from "../../../deploy/engine/src/test-support/stack.js";
import { EntryKind, JournalTranslator } from "../../../deploy/state/src/service/journal-entries.js";
import { checkIntegrity, referencesOf, replay } from "../../../deploy/state/src/snapshot/index.js";
import { replay as replayOnServer } from "../../../server/src/state/replay.js";

const toDeployment = ({ resources, pendingOperations }) => ({ resources, pending_operations: pendingOperations });

function describeResource(resource) {
  const { urn, id, delete: isCondemned = false, pendingReplacement = false, inputs, outputs, provider } = resource;
  const references = [...new Set(referencesOf(resource).map((reference) => reference.urn))].sort();
  return JSON.stringify([urn, id, isCondemned, pendingReplacement, inputs, outputs, provider, references]);
}

function summary({ resources, pending_operations: operations }) {
  return {
    resources: (resources ?? []).map(describeResource).sort(),
    pending: (operations ?? []).map(({ type, resource }) => `${type} ${resource.urn.split("::").at(-1)}`).sort(),
  };
}

/** Gives how often the state was stated anew. */
function checkEveryBatch(base, journal, batchSize) {
  const translator = new JournalTranslator(base, true);
  const entries = [];
  for (let sent = 0; sent < journal.length; sent += batchSize) {
    for (const entry of translator.translate(journal.slice(sent, sent + batchSize))) {
      entries.push({ ...entry, newSnapshot: entry.newSnapshot && toDeployment(entry.newSnapshot) });
    }
    const { deployment } = replayOnServer({ version: 3, deployment: toDeployment(base) }, entries, new Date());
    expect(checkIntegrity({ resources: deployment.resources ?? [] })).toEqual([]);
    expect(summary(deployment)).toEqual(summary(toDeployment(replay(base, journal.slice(0, sent + batchSize)))));
  }
  return entries.filter(({ kind }) => kind === EntryKind.newBase).length;
}

test("every batch of a random run leaves the service with a valid state, and with the engine's", async () => {
  const counts = { changes: 0, restatements: 0 };
  const run = Reflect.get(TestStack.prototype, "run");
  vi.spyOn(TestStack.prototype, "run").mockImplementation(async function (flags) {
    const base = this.snapshot;
    const outcome = await run.call(this, flags);
    counts.changes += this.journal.length;
    counts.restatements += checkEveryBatch(base, this.journal, 1);
    checkEveryBatch(base, this.journal, 4);
    return outcome;
  });
  await checkRandomSequences(25, 1);
  expect(counts.restatements).toBeGreaterThan(0);
  expect(counts.restatements).toBeLessThan(counts.changes / 10);
});
