import { UserError } from "../error-codes.js";
import { containerOf } from "../planner/containers.js";
import { chooseDeletions, type Survivors } from "../planner/deletions.js";
import { ownsObject, PROTECTED, type Evidence, type Verdict } from "../planner/gate.js";
import { closure, type Entry, type Graph } from "../planner/graph.js";
import { listedBehindTheirUsers } from "../planner/leftovers.js";
import { Halt } from "../run/control.js";
import { refuse, type Run } from "../run/run.js";
import { DeleteQueue } from "../steps/delete-in-order.js";
import { adoptDeleteHooks, deleteResource, deletionOp, type Deletion } from "../steps/delete.js";
import { askGate, declaredFor, idleExclude, permitAll } from "../steps/evidence.js";
import { succeeds } from "../steps/execute.js";

/** Deletes what was replaced and what the program no longer has. Nothing is deleted until all of it has been vetted. */
export async function prune(run: Run): Promise<void> {
  run.control.throwIfStopped();
  await awaitLateDoubts(run);
  const verdicts = judgeUnwanted(run);
  for (const entry of verdicts.keys()) adoptDeleteHooks(run, entry, declaredFor(run, entry));
  for (const [entry, verdict] of verdicts) vet(run, entry, verdict);

  // A protected resource fails its own step, and keeps what it needs and what is inside it. The rest goes.
  const refused = [...verdicts].filter(([, { action }]) => action === "refuse");
  const heldBack = heldBackBy(
    run.ledger.graph,
    refused.map(([entry]) => entry),
  );
  const refusals = refused.map(([entry, verdict]) => deleteResource(run, finalDeletion(run, entry), verdict));
  await Promise.all(refusals.map((refusal) => succeeds(run, refusal)));

  const leaving = [...verdicts.keys()].filter((entry) => !heldBack.has(entry));
  const last = listedBehindTheirUsers(run.ledger.graph, leaving);
  const first = leaving.filter((entry) => !last.has(entry));
  await deleteTogether(run, first);
  if (last.size > 0 && first.every(({ gone }) => gone)) {
    const rest = leaving.filter((entry) => last.has(entry));
    await deleteTogether(run, rest);
  }
  noteTwinsLeftBehind(run, new Set(leaving));
  noteFormerContents(run, leaving);
  run.control.throwIfStopped();
}

async function awaitLateDoubts({ options, ledger, registrations, program, control }: Run): Promise<void> {
  const isUndeclared = (entry: Entry): boolean =>
    !entry.gone && !entry.state.delete && ownsObject(entry.state) && !registrations.isClaimed(entry);
  if (options.kind !== "update" || options.dryRun || !ledger.graph.entries.some(isUndeclared)) return;
  await Promise.race([program.lastWord(), control.whenStopped]);
}

function deleteTogether(run: Run, entries: readonly Entry[]): Promise<void> {
  const deletions = entries.map((entry) => finalDeletion(run, entry));
  const evidence = new Map<Entry, Evidence>(entries.map((entry) => [entry, { occasion: "delete" }]));
  return new DeleteQueue(run, deletions).start(permitAll(run, evidence));
}

/** The gate's verdict on each entry that nothing wants or needs any more, less those that it postpones. */
function judgeUnwanted(run: Run): Map<Entry, Verdict> {
  const { ledger, selection, registrations } = run;
  const chosen = chooseDeletions(ledger.graph, selection, registrations);
  if (chosen.doomed.length + chosen.spared.length === 0) return new Map();
  const given = { occasion: "delete", idleExclude: idleExclude(run) } as const;
  const judge = (entry: Entry): [Entry, Verdict] => [
    entry,
    askGate(run, entry, { ...given, mayBeUnseen: mayBeUnseen(run, entry) }),
  ];
  const verdicts = new Map(chosen.doomed.map(judge));
  const postponed = chosen.doomed.filter((entry) => verdicts.get(entry)?.action === "postpone");
  const survivors: Survivors = {
    isClaimed: (entry) => registrations.isClaimed(entry),
    wasLeftOut: (entry) => registrations.wasLeftOut(entry),
    isUnfinished: (entry) => registrations.isUnfinished(entry) || verdicts.get(entry)?.action === "postpone",
  };
  const { doomed, unnamed, spared } =
    postponed.length > 0 ? chooseDeletions(ledger.graph, selection, survivors) : chosen;

  refuseUnnamed(run, unnamed);
  explainKept(run, postponed, "engine/unseen", "the program may declare it in an `apply` that did not run");
  if (run.options.kind === "update" && !run.control.failed) {
    explainKept(run, spared, "engine/still-needed", "a resource that is left out still needs it");
  }
  return new Map(doomed.map((entry) => [entry, verdicts.get(entry)!]));
}

/**
 * An `apply` does not run on the outputs of a step that failed, or of a create that is left out. Most targeted updates
 * leave one out, so a target is kept only when the program has said that an `apply` was skipped, or cannot say.
 */
function mayBeUnseen({ registrations, program, selection, options }: Run, { state }: Entry): boolean {
  if (options.kind !== "update" || state.delete) return false;
  const ranEveryApply = selection.targets.given && !program.skippedAnApply && !options.hidesSkippedApplies;
  return registrations.anyFailed || (registrations.anyWithheld && !ranEveryApply);
}

/** Two resources that were both to go may have had one object, and only one of the deletes may have succeeded. */
function noteTwinsLeftBehind({ lookalikes, atRisk }: Run, leaving: ReadonlySet<Entry>): void {
  const deleted = [...leaving].filter(({ gone }) => gone);
  for (const entry of deleted.length < leaving.size ? deleted : []) {
    const isTwin = (other: Entry): boolean =>
      leaving.has(other) && !other.gone && other.state.type === entry.state.type;
    for (const { state } of lookalikes.of(entry, isTwin)) atRisk.urns.add(state.urn);
  }
}

/** Taking `deletedWith` off a resource does not take its object out of the container. */
function noteFormerContents({ ledger: { graph }, registrations, atRisk }: Run, leaving: readonly Entry[]): void {
  for (const container of leaving.filter(({ gone }) => gone)) {
    for (const inside of graph.dependentsOf(container).filter((entry) => containerOf(graph, entry) === container)) {
      const heir = registrations.heirOf(inside);
      if (heir && !registrations.wasReplaced(heir)) atRisk.urns.add(heir);
    }
  }
}

function explainKept(run: Run, entries: readonly Entry[], code: string, reason: string): void {
  for (const { state } of entries.filter((entry) => ownsObject(entry.state))) {
    run.reporter.warn(code, `It is not deleted, because ${reason}.`, state.urn);
  }
}

function heldBackBy(graph: Graph, refused: readonly Entry[]): Set<Entry> {
  return closure(refused, (entry) => [
    ...graph.dependenciesOf(entry),
    ...graph.dependentsOf(entry).filter((dependent) => containerOf(graph, dependent) === entry),
  ]);
}

function finalDeletion({ registrations }: Run, entry: Entry): Deletion {
  const heir = registrations.heirOf(entry);
  return { entry, early: false, reasons: heir && registrations.resultOf(heir)?.step?.reasons };
}

function vet(run: Run, entry: Entry, verdict: Verdict): void {
  const op = deletionOp({ entry, early: false });
  if (op === "remove-pending-replace") return;
  try {
    if (verdict.action === "refuse" && verdict.error.code !== PROTECTED) throw verdict.error;
    run.plan.admit({ ops: [op], old: entry.state });
    run.hooks.requireDeleteHooks(entry.state);
  } catch (error) {
    run.reporter.abort(error, entry.state.urn);
    throw new Halt();
  }
}

function refuseUnnamed(run: Run, unnamed: readonly Entry[]): void {
  if (unnamed.length === 0) return;
  const list = unnamed.map(({ state }) => `  ${state.urn}`).join("\n");
  const error = new UserError(
    `These resources depend on a target and would be deleted, but are not targets:\n${list}`,
    {
      code: "engine/untargeted-delete",
      fix: "Add each with --target, or pass --target-dependents.",
    },
  );
  refuse(run, error);
}
