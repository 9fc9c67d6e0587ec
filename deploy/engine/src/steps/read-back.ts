// After the deletes: makes sure that they took no object from a resource that stays.
import type { Urn } from "@purlin/protocol/urn";
import { valuesEqual } from "@purlin/protocol/values";
import { referencesOf } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { ownsObject } from "../planner/gate.js";
import { append, closure, type Entry } from "../planner/graph.js";
import { typedMarkOf } from "../planner/lookalikes.js";
import { areOfOneKind } from "../planner/same-object.js";
import type { Run } from "../run/run.js";
import { applyCreate } from "./apply.js";
import { executeEntryStep } from "./apply-change.js";
import { succeeds } from "./execute.js";
import { readObject } from "./read-object.js";

/** Runs however the deletes ended, so that the state does not list an object that they took along. */
export async function readBackSurvivors(run: Run): Promise<void> {
  if (run.options.dryRun) return;
  await Promise.race([run.control.steps.idle(), run.control.whenKilled]);
  noteRacingCreates(run);
  if (run.atRisk.urns.size === 0 || run.control.killed) return;

  const lost = await findLost(run);
  for (const entry of lost.filter(({ state }) => !state.external)) {
    await run.ledger.edit(entry, { ...entry.state, pendingReplacement: true });
  }
  await run.atRisk.closeReads();

  const turns = new Map(run.registrations.results.map(({ entry, goal }, turn) => [(entry ?? goal).state.urn, turn]));
  const turnOf = ({ state }: Entry): number => turns.get(state.urn) ?? turns.size;
  for (const entry of lost.sort((left, right) => turnOf(left) - turnOf(right))) {
    await succeeds(run, makeAgain(run, entry), entry.state.urn);
  }
}

async function findLost(run: Run): Promise<Entry[]> {
  const standing = run.ledger.entries.filter(({ gone, state }) => !gone && !state.delete && !state.pendingReplacement);
  const isAtRisk = ({ state }: Entry): boolean =>
    run.atRisk.urns.has(state.urn) || run.atRisk.urns.has(run.registrations.formerUrnOf(state.urn) ?? state.urn);
  const missing = await absentAmong(run, standing.filter(isAtRisk));
  if (missing.length === 0) return [];

  // What was inside a lost object may have gone with it.
  const dependents = dependentsByUrn(standing);
  const affected = closure(missing, ({ state }) => dependents.get(state.urn) ?? []);
  const unread = [...affected].filter((entry) => !isAtRisk(entry) && ownsObject(entry.state));
  return [...missing, ...(await absentAmong(run, unread))];
}

/** An early delete is surveyed before it begins, and a create may have run beside it. */
function noteRacingCreates({ registrations, earlyDeletions, lookalikes, ledger, atRisk }: Run): void {
  const raced = (deleted: Entry, other: Entry): boolean =>
    ledger.isNew(other) &&
    other.state.urn !== registrations.heirOf(deleted) &&
    areOfOneKind(deleted.state, other.state) &&
    earlyDeletions.outlasted(deleted, other.state.urn);

  const deletedById = new Map<string, Entry[]>();
  for (const deleted of earlyDeletions.entries.filter(({ state }) => ownsObject(state))) {
    append(deletedById, typedMarkOf(deleted.state), deleted);
    for (const { state } of lookalikes.of(deleted, (other) => raced(deleted, other))) atRisk.urns.add(state.urn);
  }
  // Lookalikes are few, and any number of resources can have one ID.
  for (const other of deletedById.size > 0 ? ledger.entries.filter((entry) => ledger.isNew(entry)) : []) {
    const namesakes = deletedById.get(typedMarkOf(other.state)) ?? [];
    if (namesakes.some((deleted) => raced(deleted, other))) atRisk.urns.add(other.state.urn);
  }
}

function dependentsByUrn(entries: readonly Entry[]): Map<Urn, Entry[]> {
  const dependents = new Map<Urn, Entry[]>();
  for (const entry of entries) {
    for (const { urn } of referencesOf(entry.state)) append(dependents, urn, entry);
  }
  return dependents;
}

async function absentAmong(run: Run, entries: readonly Entry[]): Promise<Entry[]> {
  const readings = await Promise.all(entries.map(({ state }) => run.questions.run(() => readObject(run, state))));
  return entries.filter((_, index) => readings[index] === "absent");
}

async function makeAgain(run: Run, entry: Entry): Promise<void> {
  const lost = entry.state;
  const step = run.registrations.resultOf(lost.urn)?.step;
  // An empty object is no stand-in for one that was adopted with its data.
  const mayCreate = step && !step.untargeted && !lost.external && !lost.importID && !run.control.stopped;
  if (!mayCreate) {
    run.reporter.fail(lostError("The object is gone: deleting another resource took it along."), lost.urn);
    return;
  }

  const message = "Deleting another resource took this one's object along, so it is made again.";
  run.reporter.warn("engine/made-again", message, lost.urn);
  const next = { ...lost, id: undefined, outputs: {}, pendingReplacement: undefined };
  const manager = await run.providers.managerOf(next);
  const make = (): Promise<Entry> => applyCreate(run, manager, next, { supersedes: entry });
  const { state } = (await executeEntryStep(run, { op: "create-replacement", old: lost, new: next }, "change", make))
    .entry;
  const changed = state.id !== lost.id || !valuesEqual(state.outputs, lost.outputs);
  if (changed) {
    throw lostError("The object had to be made again, and the program was given its earlier outputs.");
  }
  // One that this run had only just made is as it would be had the delete come first.
  if (step.op === "same" || step.op === "update") {
    throw new UserError("The object had to be made again from its inputs. Anything else that it held is lost.", {
      code: "engine/object-lost",
    });
  }
}

function lostError(problem: string): UserError {
  return new UserError(problem, { code: "engine/object-lost", fix: "Run `purlin up` again." });
}
