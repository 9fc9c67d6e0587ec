// A component's state migrations, which rewrite the old state before its resources are compared with the program.
import { urnName, type Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { findOldEntry } from "../planner/aliases.js";
import type { Goal } from "../planner/goal.js";
import { closure, type Entry } from "../planner/graph.js";
import type { Run } from "../run/run.js";
import { refuseSecretName } from "../secrets/names.js";
import { askGate } from "../steps/evidence.js";
import type { Subtree } from "./accounting.js";
import { runMigrations, type Migration } from "./chain.js";
import { refusal } from "./refusal.js";
import { splice } from "./splice.js";
import { followSuccessors, type Successors } from "./successors.js";

export async function migrateState(run: Run, goal: Goal, migrations: readonly Migration[]): Promise<void> {
  if (run.options.kind !== "update" || run.program.isSealed) return;
  const members = subtreeOf(run, goal);
  if (members.length === 0) return;
  const saved = members.map(({ state }) => state);
  const result = await runMigrations(migrations, goal.state.urn, saved);
  if (!result) return;
  refuseInPartialUpdate(run);

  // A plan or a step that is under way would go on with the state as it was.
  const activities = [run.registrations.underWay, run.control.steps];
  while (activities.some(({ isBusy }) => isBusy)) await Promise.all(activities.map((activity) => activity.idle()));
  run.control.throwIfStopped();
  const now = subtreeOf(run, goal);
  const isAsGiven = now.length === saved.length && now.every(({ state }, index) => state === saved[index]);
  if (isAsGiven) commit(run, goal, members, result);
  else await migrateState(run, goal, migrations);
}

/** The old entry of the registration, and then those below it that no alias has taken elsewhere. */
function subtreeOf({ ledger: { graph }, registrations }: Run, goal: Goal): Entry[] {
  const isOpen = (entry: Entry): boolean => !entry.gone && !entry.state.delete && !registrations.heirOf(entry);
  const root = findOldEntry(graph, goal, registrations);
  if (!root || !isOpen(root)) return [];
  const members = closure([root], (entry) => graph.childrenOf(entry).filter(isOpen));
  return [...members].sort((left, right) => left.position - right.position);
}

/** Neither a target nor a plan can describe a rewrite of the state. */
function refuseInPartialUpdate({ selection, options }: Run): void {
  const flags = {
    "--target": selection.targets.given,
    "--exclude": selection.excludes.given,
    "--replace": selection.replace.given,
    "--plan": options.plan !== undefined,
    "--save-plan": options.savePlan === true,
  };
  const [flag] = Object.entries(flags).find(([, isGiven]) => isGiven) ?? [];
  if (!flag) return;
  throw new UserError(`A state migration would change the state, which it cannot do with ${flag}.`, {
    code: "engine/partial-migration",
    fix: "Run one `purlin up` without that flag first.",
  });
}

/** Everything is checked before the first change, and nothing is awaited, so the journal gets all of it or none. */
function commit(run: Run, goal: Goal, members: readonly Entry[], result: Subtree): void {
  const { ledger, reporter, registrations, atRisk } = run;
  requireFreeUrns(run, goal, members, result);
  const resources = withSecretsMarked(run, members, result.resources);
  for (const state of resources) {
    reporter.masker.learn([state.inputs, state.outputs]);
    refuseSecretName(run, state);
  }
  const { successors } = result;
  const { restated, merged } = splice(ledger.graph, members, { resources, successors });
  for (const entry of merged) {
    const verdict = askGate(run, entry, { occasion: "merge" });
    if (verdict.action === "refuse") throw verdict.error;
  }

  for (const entry of merged) void ledger.remove(entry);
  ledger.restateBase(restated);
  for (const entry of ledger.entries.filter(({ gone }) => !gone)) {
    const state = followSuccessors(entry.state, successors);
    if (state !== entry.state) ledger.amend(entry, state);
  }
  for (const [urn, successor] of successors) {
    registrations.reserve(urn, `A state migration has turned it into ${successor.urn}.`);
    if (atRisk.urns.has(urn)) atRisk.urns.add(successor.urn);
  }
  reporter.log({ severity: "info", code: "engine/migrated", message: describe(successors), urn: goal.state.urn });
}

/** A migration sees secrets in the clear, and may have copied one without its mark. */
function withSecretsMarked(
  { reporter: { tracer } }: Run,
  members: readonly Entry[],
  resources: readonly ResourceState[],
): ResourceState[] {
  const valuesOf = ({ inputs, outputs }: ResourceState): PropertyMap => ({ inputs, outputs });
  const given = { ...members[0]!.state, inputs: {}, outputs: { all: members.map(({ state }) => valuesOf(state)) } };
  const marked = tracer.markEchoes({ all: resources.map(valuesOf) }, given).all as PropertyMap[];
  return resources.map((state, index) => tracer.markSaved({ ...state, ...marked[index] }));
}

function requireFreeUrns({ registrations }: Run, goal: Goal, members: readonly Entry[], { resources }: Subtree): void {
  const [root] = resources as [ResourceState];
  if (root.urn !== goal.state.urn && root.urn !== members[0]!.state.urn) {
    throw refusal(`turned the resource itself into ${root.urn}`, `It may keep its URN, or get ${goal.state.urn}.`);
  }
  const taken = resources.find(({ urn }) => registrations.positionOf(urn) !== undefined);
  if (taken) throw refusal(`returned ${taken.urn}, which the program has declared already`);
}

function describe(successors: Successors): string {
  const nameOf = (urn: Urn, other: Urn): string => (urnName(urn) === urnName(other) ? urn : urnName(urn));
  const moves = [...successors].map(([from, { urn: to }]) => `\n  ${nameOf(from, to)} is now ${nameOf(to, from)}`);
  return `A state migration has rewritten the saved state.${moves.join("")}`;
}
