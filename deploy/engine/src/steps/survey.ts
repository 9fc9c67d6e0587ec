// Before a delete: asks the providers whether a resource that stays has the same object.
import { valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import type { Evidence, Occasion } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import { namesIn } from "../planner/lookalikes.js";
import { areOfOneKind, commonValues, compareObjects } from "../planner/same-object.js";
import type { Comparison, Reading, Sighting } from "../planner/same-object.js";
import { configOf } from "../providers/settings.js";
import { ask, type Run } from "../run/run.js";

type Findings = Pick<Evidence, "heldByAnother" | "absent">;

/** Reads nothing unless a resource looks like this one. Those that it cannot rule out are read again at the end. */
export async function surveyObject(
  run: Run,
  entry: Entry,
  occasion: Occasion,
  leaving: { has(entry: Entry): boolean },
): Promise<Findings> {
  const lookalikes = run.lookalikes.of(entry, (other) => couldHold(run, entry, other, occasion, leaving.has(other)));
  if (lookalikes.length === 0) return {};
  const sight = async ({ state }: Entry): Promise<Sighting> => ({
    state,
    reading: await ask(run, () => readObject(run, state)),
  });
  const [old, others] = await Promise.all([sight(entry), Promise.all(lookalikes.map(sight))]);

  for (const [index, other] of others.entries()) {
    const otherIsNew = run.ledger.isNew(lookalikes[index]!);
    if (!(await isSameObject(run, { old, other, otherIsNew }))) continue;
    const holder = other.state.urn === old.state.urn ? "its replacement" : other.state.urn;
    const message = `The object "${old.state.id}" is not deleted, because ${holder} appears to stand for it too.`;
    run.reporter.warn("engine/shared-object", message, old.state.urn);
    return { heldByAnother: true };
  }

  const found = lookalikes.filter((_, index) => typeof others[index]!.reading === "object");
  // Finding one of its kind shows that the provider's reads can be believed.
  if (old.reading === "absent" && found.some(({ state }) => areOfOneKind(old.state, state))) return { absent: true };
  await watchOver(
    run,
    found.filter((other) => !leaving.has(other)),
  );
  return {};
}

async function watchOver(run: Run, survivors: readonly Entry[]): Promise<void> {
  if (run.options.dryRun) return;
  await run.writable;
  run.control.throwIfStopped();
  await Promise.all(survivors.map(({ state }) => run.atRisk.addAhead(state)));
}

function couldHold(run: Run, entry: Entry, other: Entry, occasion: Occasion, isLeaving: boolean): boolean {
  const { state } = other;
  if (other.gone || state.delete || state.pendingReplacement || state.viewOf) return false;
  if (run.options.dryRun && state.id !== entry.state.id) return false;
  if (occasion === "delete") {
    // Of two that leave, the one that is current or retained has the say.
    const isSuccessor = entry.state.delete && state.urn === entry.state.urn;
    if (isLeaving && !isSuccessor && !state.retainOnDelete) return false;
  } else {
    if (isLeaving || run.registrations.earlyDeletions.has(other)) return false;
    if (state.external && (!run.registrations.settled.has(state.urn) || keepsItsName(run, entry))) return false;
  }
  return state.type === entry.state.type || state.external || run.ledger.isNew(other) || Boolean(state.importID);
}

/** A read of what is replaced under the same name finds the replacement. */
function keepsItsName({ registrations }: Run, entry: Entry): boolean {
  const goal = registrations.goalOf(entry);
  return goal !== undefined && namesIn(goal.state).includes(entry.state.id ?? "");
}

/** Never rejects: a provider that cannot read must not keep its resources from being deleted. */
export async function readObject(
  run: Run,
  state: ResourceState,
  known: { inputs: PropertyMap; outputs: PropertyMap } = state,
): Promise<Reading> {
  try {
    const provider = await run.providers.get(state.provider);
    const found = await provider.read(state, known);
    return found?.id ? found.outputs : "absent";
  } catch {
    return "unreadable";
  }
}

async function isSameObject(run: Run, pair: Omit<Comparison, "place">): Promise<boolean> {
  const [old, other] = [pair.old.state, pair.other.state];
  if (!areOfOneKind(old, other)) return false;
  const identity = compareObjects({ ...pair, place: await comparePlaces(run, old, other) });
  if (identity !== "if-found") return identity === "same";
  const common = { inputs: commonValues(old.inputs, other.inputs), outputs: commonValues(old.outputs, other.outputs) };
  return typeof (await ask(run, () => readObject(run, old, common))) === "object";
}

async function comparePlaces(run: Run, old: ResourceState, other: ResourceState): Promise<Comparison["place"]> {
  if (old.provider === other.provider) return "same";
  const settingsOf = async (state: ResourceState): Promise<PropertyMap> => {
    const { version: _version, ...settings } = configOf((await run.providers.get(state.provider)).state.inputs);
    return settings;
  };
  if (valuesEqual(await settingsOf(old), await settingsOf(other))) return "same";
  return (await run.providers.canTakeOver(old.provider ?? "", other.provider ?? "")) ? "unsure" : "elsewhere";
}
