import { parseProviderReference, type Urn } from "@purlin/protocol/urn";
import { getProperty, UNKNOWN } from "@purlin/protocol/values";
import { isProvider } from "@purlin/state/snapshot";
import type { ReplaceReason } from "../events.js";
import { chooseStep } from "../planner/choose.js";
import { containerOf, deletionWaves } from "../planner/deletions.js";
import type { Entry } from "../planner/graph.js";
import { ignoreChanges } from "../planner/ignore-changes.js";
import { ask, refuse, type Run } from "../run/run.js";
import { deleteResource, deletionOp, protectedError } from "./delete.js";
import { succeeds } from "./perform.js";

/** The old resources that go before a replacement is made, each with the reason. */
export type Cascade = Map<Entry, readonly ReplaceReason[]>;

/** `root`, and each dependent that the loss of it would replace, and theirs in turn. */
export async function findCascade(run: Run, root: Entry, reasons: readonly ReplaceReason[]): Promise<Cascade> {
  const { graph } = run.ledger;
  const cascade: Cascade = new Map([[root, reasons]]);
  const vanishing = new Set([root.base.urn]);
  // One that is registered already has shown that it no longer depends on the root.
  const isOpen = (entry: Entry): boolean => !entry.gone && !run.registrations.claimed.has(entry);

  for (let added = [root]; added.length > 0;) {
    const dependents = new Set(added.flatMap((entry) => graph.dependentsOf(entry)));
    const candidates = [...dependents].filter((entry) => isOpen(entry) && !cascade.has(entry));
    const verdicts = await Promise.all(candidates.map((entry) => whyReplaced(run, entry, vanishing)));
    added = [];
    for (const [index, entry] of candidates.entries()) {
      const reason = verdicts[index];
      if (!reason) continue;
      cascade.set(entry, [reason]);
      if (!entry.base.delete) vanishing.add(entry.base.urn);
      added.push(entry);
    }
  }
  return new Map([...cascade].filter(([entry]) => entry === root || isOpen(entry)));
}

async function whyReplaced(run: Run, entry: Entry, vanishing: ReadonlySet<Urn>): Promise<ReplaceReason | undefined> {
  const old = entry.base;
  if (old.external) return undefined;
  // A replaced provider holds nothing in the cloud, and must stay for the resources that it has still to delete.
  if (old.delete && isProvider(old)) return undefined;
  const partner = [old.deletedWith, ...(old.replaceWith ?? [])].find((urn) => urn && vanishing.has(urn));
  if (partner) return { kind: "replaced-with", urn: partner };
  if (!old.custom) return undefined;
  const provider = parseProviderReference(old.provider ?? "")?.urn;
  if (provider && vanishing.has(provider)) return { kind: "provider", urn: provider };

  // It is deleted already, and its provider may be too.
  if (old.pendingReplacement) return undefined;

  const sourceOf = (key: string): Urn | undefined =>
    getProperty(old.propertyDependencies ?? {}, key)?.find((urn) => vanishing.has(urn));
  const affected = Object.keys(old.inputs).filter(sourceOf);
  if (affected.length === 0) return undefined;

  const unknowns = Object.fromEntries(affected.map((key) => [key, UNKNOWN]));
  const next = { ...old, inputs: ignoreChanges(old.inputs, { ...old.inputs, ...unknowns }, old.ignoreChanges).inputs };
  const manager = await run.providers.managerOf(old);
  const diff = await ask(run, () => manager.diff(old, next));
  const choice = chooseStep({ state: next }, { ...old, initErrors: undefined }, diff, []);
  if (choice.op !== "replace") return undefined;
  const paths = choice.diff.replaceKeys;
  return { kind: "dependency", urn: sourceOf(paths.find(sourceOf) ?? affected[0]!)!, paths };
}

/** Vets the whole cascade, and then begins to delete it. Resolves each entry's `earlyDeletions` as it goes. */
export function startCascade(run: Run, root: Entry, cascade: Cascade): void {
  const { earlyDeletions } = run.registrations;
  const needsDelete = (entry: Entry): boolean => !earlyDeletions.has(entry) && !entry.state.pendingReplacement;
  for (const entry of [...cascade.keys()].filter(needsDelete)) {
    const { state } = entry;
    if (entry !== root && state.protect && !state.delete) {
      refuse(run, protectedError(state, `deleted to make way for the replacement of ${root.state.urn}`), state.urn);
    }
    run.hooks.requireDeleteHooks(state);
    run.plan.admit({ ops: [deletionOp({ entry, early: true })], old: state, deleteFirst: !state.delete });
  }

  let wavesBefore = Promise.resolve(true);
  for (const wave of deletionWaves(run.ledger.graph, [...cascade.keys()])) {
    for (const entry of wave.filter(needsDelete)) {
      const reasons = cascade.get(entry) ?? [];
      const container = containerOf(run.ledger.graph, entry, cascade);
      const remove = (): Promise<boolean> =>
        succeeds(run, deleteResource(run, { entry, early: true, reasons }, container));
      earlyDeletions.set(entry, { reasons, done: wavesBefore.then((clear) => clear && remove()) });
    }
    // Another cascade may have begun some of these.
    const deletions = wave.flatMap((entry) => earlyDeletions.get(entry)?.done ?? []);
    wavesBefore = Promise.all([wavesBefore, ...deletions]).then((results) => results.every(Boolean));
  }
}
