import { parseProviderReference, type Urn } from "@purlin/protocol/urn";
import { valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { ReplaceReason, StepOp } from "../events.js";
import type { NamingChoice } from "../planner/autonaming.js";
import { containerOf } from "../planner/containers.js";
import { chooseStep, forcedReasons, type Choice } from "../planner/choose.js";
import { NO_DIFF, type Diff } from "../planner/diff.js";
import type { Goal } from "../planner/goal.js";
import type { Entry } from "../planner/graph.js";
import { ignoreChanges } from "../planner/ignore-changes.js";
import { missedReplacementOf } from "../planner/leftovers.js";
import { listFailures } from "../providers/errors.js";
import type { Manager } from "../providers/manager.js";
import { switchesIn } from "../providers/switches.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import { ask, type Run } from "../run/run.js";
import { passGate, vetReplacement } from "./evidence.js";
import { isImported, readForImport, withSafeImportId } from "./import.js";
import { findRevival, findUndecidedLeftovers } from "./leftovers.js";
import { refuseRepeatedCreate } from "./pending.js";
import { hasChangedUpstream, rereadFindsGone } from "./reread.js";

/** What to do with a resource that is selected. `next` has checked inputs. */
export type Change = { readonly manager: Manager; readonly next: ResourceState } &
  /** With `wentAlong`, its object has gone with a change of what it depends on, which no preview can show. */
  (
    | { readonly op: "create"; readonly wentAlong?: boolean }
    /** `undecided` are leftovers that may have the same object as `old`, and go with it. */
    | (Choice & { readonly old: Entry; readonly undecided?: readonly Entry[] })
    /** `found` is adopted as it is, and then updated if it differs. It may be the object of the leftover `revives`. */
    | {
        readonly op: "import";
        readonly found: ResourceState;
        readonly diff: Diff;
        readonly old?: Entry;
        readonly revives?: Entry;
      }
  );

interface Subject {
  readonly run: Run;
  readonly goal: Goal;
  readonly manager: Manager;
  readonly naming: NamingChoice;
}

/** Gathers what the planner needs from the provider and the policies. Changes no object. */
export async function planChange(run: Run, goal: Goal, old: Entry | undefined): Promise<Change> {
  const { state } = goal;
  const manager = await run.providers.managerOf(state);
  const subject = { run, goal, manager, naming: run.autonamer.choose(state, run.plan.seedFor(state.urn)) };
  const change = await decide(subject, old);
  if (change.op === "create" || change.op === "replace") refuseRepeatedCreate(run, state.urn);

  run.plan.admit({
    ops: opsOf(change),
    old: old?.state,
    next: change.next,
    seed: subject.naming.seed,
    deleteFirst: deletesFirst(change),
  });
  return change;
}

/** Whether an old object that is still there has to go before its replacement is made. */
export function deletesFirst(change: Change): boolean {
  return change.op === "replace" && change.deleteFirst && !change.old.state.pendingReplacement;
}

function opsOf(change: Change): StepOp[] {
  if (change.op === "create" && change.wentAlong) return ["same"];
  if (change.op === "replace") return ["replace", "create-replacement"];
  if (change.op !== "import") return [change.op];
  const adoption: StepOp[] = change.old ? ["import-replacement", "replace"] : ["import"];
  return change.diff.changed ? [...adoption, "update"] : adoption;
}

async function decide(subject: Subject, old: Entry | undefined): Promise<Change> {
  const { run, goal, manager } = subject;
  if (needsImport(run, goal.state, old?.state)) return planImport(subject, old);
  if (!old) return { op: "create", manager, next: await checkAfresh(subject) };

  if (old.state.pendingReplacement || old.state.external) {
    const deleteFirst = Boolean(old.state.pendingReplacement);
    // A preview learns only now what the program says of a dependent that made way.
    if (run.options.dryRun && run.earlyDeletions.has(old)) passGate(run, old, { occasion: "make-way" });
    const reason: ReplaceReason = { kind: deleteFirst ? "unfinished" : "ownership" };
    const reasons = run.earlyDeletions.of(old)?.reasons ?? [reason];
    const diff = { ...NO_DIFF, replaceKeys: reasons.flatMap((why) => (why.kind === "dependency" ? why.paths : [])) };
    const next = await checkAfresh(subject);
    const revival = deleteFirst ? await planRevival(subject, old, next) : undefined;
    return revival ?? { op: "replace", manager, old, diff, reasons, deleteFirst, next };
  }

  if (await rereadFindsGone(run, manager, old, goal.state)) {
    if (goal.state.importID) return planImport(subject, old);
    const wentAlong = !run.options.dryRun && hasChangedUpstream(run, old);
    passGate(run, old, { occasion: "vanished", ...(wentAlong && { approved: undefined }) });
    // With the old inputs, it keeps a name that was made up for it.
    return { op: "create", wentAlong, manager, next: await check(subject, old.state.inputs, goal.state.inputs) };
  }

  return planForExisting(subject, old);
}

async function planForExisting(subject: Subject, old: Entry): Promise<Change> {
  const { run, goal, manager } = subject;
  // Given the old inputs, a provider may refuse the very change that the replacement was asked for.
  const isRequested = old.state.taint || isReplacementRequested(run, old.state, goal.state);
  const checked = await (isRequested ? checkAfresh(subject) : checkAgainst(subject, old.state));
  const next = withSafeImportId(run, manager, checked, old.state);
  const undecided = goal.deleteBeforeReplace ? await findUndecidedLeftovers(run, old) : [];
  const forced = await findForcedReasons(run, old, next);
  if (undecided.length > 0) forced.push({ kind: "unfinished" });
  const choice = await compare(subject, old.state, next, forced);
  if (choice.op !== "replace") return { manager, old, next, ...choice };

  const revival = forced.length === 0 ? await planRevival(subject, old, next) : undefined;
  await vetReplacement(run, old, { occasion: choice.deleteFirst && !revival ? "delete-first" : "replace" });
  if (revival) return revival;
  if (next.importID) refuseImportedReplacement(run, next, choice.diff);
  // Checked again with no old inputs, so that the provider does not carry over a name that it chose.
  const fresh = next.custom && !isRequested ? await checkAfresh(subject) : next;
  return { ...choice, manager, old, undecided, next: fresh };
}

async function planRevival({ run, manager }: Subject, old: Entry, next: ResourceState): Promise<Change | undefined> {
  const revival = await findRevival(run, manager, old, next);
  if (!revival) return undefined;
  const { leftover, diff } = revival;
  const { id, inputs, outputs, created, modified, initErrors } = leftover.state;
  const found = { ...next, id, inputs, outputs, created, modified, initErrors };
  return {
    op: "import",
    manager,
    next,
    found,
    diff,
    old: old.state.pendingReplacement ? undefined : old,
    revives: leftover,
  };
}

function isReplacementRequested({ selection }: Run, old: ResourceState, next: ResourceState): boolean {
  return selection.replace.matches(next.urn) || selection.replace.matches(old.urn);
}

function needsImport(run: Run, { custom, importID }: ResourceState, old: ResourceState | undefined): boolean {
  if (!custom || !importID) return false;
  return !old || Boolean(old.external) || !isImported(run, old, importID);
}

async function planImport(subject: Subject, old: Entry | undefined): Promise<Change> {
  const { run, goal, manager } = subject;
  const found = await ask(run, () => readForImport(run, goal.state, goal.state.importID!));
  const next = withSafeImportId(run, manager, await checkAgainst(subject, found), found);
  const choice = await compare(subject, found, next, []);
  if (choice.op === "replace") refuseImportedReplacement(run, next, choice.diff);

  const displaced =
    old && !old.state.pendingReplacement && (old.state.external || objectIdOf(old.state) !== objectIdOf(found));
  if (displaced && !old.state.external) await vetReplacement(run, old, { occasion: "replace" });
  const diff = { ...choice.diff, changed: choice.op !== "same" };
  return { op: "import", manager, next, found, diff, old: displaced ? old : undefined };
}

function refuseImportedReplacement(run: Run, next: ResourceState, { replaceKeys }: Diff): void {
  const cause = replaceKeys.length > 0 ? `, because these inputs differ: ${replaceKeys.join(", ")}` : "";
  const error = new UserError(`The resource has the \`import\` option, and would have to be replaced${cause}.`, {
    code: "engine/import-replacement",
    fix: "Make the inputs match the object, or remove the option once it is imported.",
  });
  if (!run.options.dryRun) throw error;
  run.reporter.warn(error.code, error.message, next.urn);
}

async function findForcedReasons(run: Run, entry: Entry, next: ResourceState): Promise<ReplaceReason[]> {
  const old = entry.state;
  // An earlier update replaced its container, and did not get to it.
  const isStranded = Boolean(containerOf(run.ledger.graph, entry)?.base.delete);
  const wasMissed = (urn: Urn): boolean => {
    const partner = run.ledger.graph.live(run.registrations.formerUrnOf(urn) ?? urn);
    return partner !== undefined && missedReplacementOf(run.ledger.graph, entry, partner);
  };
  const [from = "", to = ""] = [old.provider, next.provider];
  const compatible = from === to || !from || !to || (await run.providers.canTakeOver(from, to));
  const reasons = forcedReasons(next, old, {
    requested: isReplacementRequested(run, old, next),
    wasReplaced: (urn) =>
      run.registrations.wasReplaced(urn) || (isStranded && urn === next.deletedWith) || wasMissed(urn),
    incompatibleProvider: compatible ? undefined : parseProviderReference(to)?.urn,
  });
  // A component has become a custom resource of the same type, or the reverse.
  return old.custom === next.custom ? reasons : [...reasons, { kind: "ownership" }];
}

async function compare(
  subject: Subject,
  old: ResourceState,
  next: ResourceState,
  forced: ReplaceReason[],
): Promise<Choice> {
  const { run, goal, manager, naming } = subject;
  const before = run.reporter.tracer.comparable(old, next);
  const isSettled = switchesIn(run.options.env).legacyDiff && valuesEqual(old.inputs, next.inputs);
  const question =
    old.custom === next.custom && !isSettled ? ask(run, () => manager.diff(before, next)) : Promise.resolve(NO_DIFF);
  // When the replacement is certain, the diff only tells its order, and a provider that cannot say must not prevent it.
  const diff = await (forced.length > 0 ? question.catch(() => NO_DIFF) : question);
  const deleteBeforeReplace = naming.deleteBeforeReplace ?? goal.deleteBeforeReplace;
  return chooseStep({ state: next, deleteBeforeReplace }, old, diff, forced);
}

function checkAfresh(subject: Subject): Promise<ResourceState> {
  return check(subject, {}, subject.goal.state.inputs);
}

function checkAgainst(subject: Subject, old: ResourceState): Promise<ResourceState> {
  const { state } = subject.goal;
  const { inputs, unreachable } = ignoreChanges(old.inputs, state.inputs, state.ignoreChanges);
  if (unreachable.length > 0) {
    const message = `Changes cannot be ignored where an element was added or removed: ${unreachable.join(", ")}.`;
    subject.run.reporter.log({ severity: "info", code: "engine/ignore-changes", message, urn: state.urn });
  }
  return check(subject, old.inputs, inputs, old.outputs);
}

async function check(
  { run, goal, manager, naming }: Subject,
  olds: PropertyMap,
  news: PropertyMap,
  oldOutputs?: PropertyMap,
): Promise<ResourceState> {
  const next = { ...goal.state, inputs: news };
  const { inputs, failures } = await ask(run, () => manager.check(next, olds, naming, oldOutputs));
  const checked = run.reporter.tracer.markResource({ ...goal.state, inputs });
  run.reporter.masker.learn(checked.inputs);
  if (failures.length > 0) {
    throw new UserError(`The inputs are not valid:\n${listFailures(failures)}`, { code: "engine/invalid-inputs" });
  }
  return run.policies.vet(run, goal, checked);
}
