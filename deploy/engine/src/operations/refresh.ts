import { revealSecrets, valuesEqual } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import type { StepInfo } from "../events.js";
import { invertDetailedDiff } from "../planner/diff.js";
import type { Entry } from "../planner/graph.js";
import { isUnchanged } from "../planner/unchanged.js";
import type { Found, Provider } from "../providers/provider.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";
import { timestamp, withResult } from "../steps/apply.js";
import { askGate } from "../steps/evidence.js";
import { executeStep, succeeds } from "../steps/execute.js";
import { withViews } from "../views/report.js";

/** Brings the old state in line with what providers find. One failed read does not stop the others. */
export async function refresh(run: Run, wanted: (state: ResourceState) => boolean = () => true): Promise<void> {
  const { graph } = run.ledger;
  const targets = run.selection.targetsIn(graph, run.selection.targetDependents);
  const excluded = run.selection.excludedIn(graph);
  const isSelected = (entry: Entry): boolean => (!targets || targets.has(entry)) && !excluded.has(entry);
  const entries = graph.entries.filter((entry) => wanted(entry.state) && isSelected(entry));
  if (entries.length === 0) return;

  const results = await Promise.all(entries.map((entry) => succeeds(run, refreshOne(run, entry))));
  run.ledger.rebase();
  if (results.includes(false)) throw new Halt();
}

function refreshOne(run: Run, entry: Entry): Promise<StepInfo> {
  const old = entry.state;
  const draft = { op: "refresh", old, new: old } as const;
  if (!old.custom || isProvider(old) || old.pendingReplacement) {
    return executeStep(run, draft, { work: async () => ({ refreshResult: "same" }) });
  }
  return executeStep(run, draft, { work: () => readBack(run, entry), calls: "read", isolated: true });
}

async function readBack(run: Run, entry: Entry): Promise<Partial<StepInfo>> {
  // A mark that the engine adds now is no drift.
  const old = run.reporter.tracer.markSaved(entry.state);
  const provider = await run.providers.get(old.provider);
  let found: Found | undefined;
  await withViews(run, { call: "read", state: old, old: entry }, async () => {
    found = await provider.read(old, old);
    return entry;
  });
  if (!found?.id) {
    const verdict = askGate(run, entry, { occasion: "vanished" });
    if (verdict.action === "refuse") throw verdict.error;
    await run.ledger.remove(entry);
    return { new: undefined, refreshResult: "delete" };
  }

  const inputs = found.inputs ?? old.inputs;
  run.reporter.masker.learn(inputs);
  const read = withResult(run, { ...old, inputs }, found);
  if (read.initErrors) {
    run.reporter.warn("provider/not-ready", `The resource is not healthy: ${read.initErrors.join("; ")}`, old.urn);
  }
  const drifted = !valuesEqual(old.inputs, read.inputs) || !valuesEqual(old.outputs, read.outputs);
  const state = drifted ? { ...read, modified: timestamp() } : read;
  const drift = drifted ? await describeDrift(provider, old, state) : undefined;
  if (!isUnchanged(entry.state, state)) await run.ledger.edit(entry, state);
  return { new: entry.state, refreshResult: "same", ...drift };
}

/** Drift is what the next update would undo. Outputs that merely moved on are saved, but are no drift. */
async function describeDrift(provider: Provider, old: ResourceState, now: ResourceState): Promise<Partial<StepInfo>> {
  if (old.external || provider.connection.switches.legacyRefreshDiff) {
    // Which copies of a secret are marked depends on what a run has seen by then.
    return valuesEqual(revealSecrets(old.outputs), revealSecrets(now.outputs)) ? {} : { refreshResult: "update" };
  }
  const { changed, changedKeys, detailedDiff } = await provider.diff(now, old);
  if (!changed) return {};
  return {
    refreshResult: "update",
    diffs: changedKeys,
    detailedDiff: detailedDiff && invertDetailedDiff(detailedDiff),
  };
}
