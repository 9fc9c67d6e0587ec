// Which dependents must be deleted before the resource that they depend on is replaced.
import { packageOfType, parseProviderReference, type Urn } from "@purlin/protocol/urn";
import { getProperty, UNKNOWN } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import type { ReplaceReason } from "../events.js";
import { changesAddress, holdsAddress, losesAddress } from "../planner/addresses.js";
import { chooseStep } from "../planner/choose.js";
import { ownsObject } from "../planner/gate.js";
import { closure, type Entry } from "../planner/graph.js";
import { ignoreChanges } from "../planner/ignore-changes.js";
import { isTerraformProvider } from "../providers/terraform/provider.js";
import { ask, type Run } from "../run/run.js";

/** The old resources that go before a replacement is made, each with the reason. */
export type Cascade = Map<Entry, readonly ReplaceReason[]>;

interface Search {
  readonly run: Run;
  /** What is about to be deleted or renamed. */
  readonly sources: ReadonlyMap<Urn, Entry>;
  /** The one source that is not deleted. */
  readonly renamed: Entry | undefined;
}

/** `root`, and each dependent that the loss of it would replace, and theirs in turn. */
export async function findCascade(run: Run, root: Entry, reasons: readonly ReplaceReason[]): Promise<Cascade> {
  return new Map([[root, reasons], ...(await findDependents(run, root, undefined))]);
}

/** The dependents that an update of a Terraform resource replaces, and would put out of reach by renaming it. */
export async function findStranded(run: Run, root: Entry, next: ResourceState): Promise<Cascade> {
  const renames = isTerraformResource(run, root) && changesAddress(root.state.outputs, next.inputs);
  return renames ? findDependents(run, root, root) : new Map();
}

export function isTerraformResource({ ledger }: Run, { base }: Entry): boolean {
  const provider = ledger.graph.provider(base.provider);
  return base.custom && provider !== undefined && isTerraformProvider(provider.base);
}

async function findDependents(run: Run, root: Entry, renamed: Entry | undefined): Promise<Cascade> {
  const { graph } = run.ledger;
  const cascade: Cascade = new Map();
  const sources = new Map([[root.base.urn, root]]);
  // One that is registered already has shown that it no longer depends on the root, unless it was left as it was.
  const isOpen = (entry: Entry): boolean =>
    !entry.gone &&
    (!run.registrations.isClaimed(entry) || (run.registrations.wasLeftOut(entry) && ownsObject(entry.state)));

  for (let added = [root]; added.length > 0;) {
    const dependents = new Set(added.flatMap((entry) => graph.dependentsOf(entry)));
    const candidates = [...dependents].filter((entry) => isOpen(entry) && !cascade.has(entry));
    const verdicts = await Promise.all(candidates.map((entry) => whyReplaced({ run, sources, renamed }, entry)));
    added = [];
    for (const [index, entry] of candidates.entries()) {
      const reason = verdicts[index];
      if (!reason) continue;
      cascade.set(entry, [reason]);
      if (!entry.base.delete) sources.set(entry.base.urn, entry);
      added.push(entry);
    }
  }
  return new Map([...cascade].filter(([entry]) => isOpen(entry)));
}

async function whyReplaced(search: Search, entry: Entry): Promise<ReplaceReason | undefined> {
  const { run, sources, renamed } = search;
  const old = entry.base;
  if (old.external) return undefined;
  // A replaced provider holds nothing in the cloud, and must stay for the resources that it has still to delete.
  if (old.delete && isProvider(old)) return undefined;
  const vanishes = (urn: Urn | undefined): boolean =>
    urn !== undefined && sources.has(urn) && sources.get(urn) !== renamed;
  const partner = [old.deletedWith, ...(old.replaceWith ?? [])].find(vanishes);
  if (partner) return { kind: "replaced-with", urn: partner };
  if (!old.custom) return undefined;
  const provider = parseProviderReference(old.provider ?? "")?.urn;
  if (provider && vanishes(provider)) return { kind: "provider", urn: provider };

  // It is deleted already, and its provider may be too.
  if (old.pendingReplacement) return undefined;

  const used = [...run.ledger.graph.dependenciesOf(entry)].filter((each) => sources.get(each.base.urn) === each);
  for (const source of used.filter((each) => isTerraformResource(run, each))) {
    const reason = await whyForeseen(search, entry, source);
    if (reason) return reason;
  }
  // The dependents of any other provider's resource can vanish with it, so all of its outputs are taken to change.
  return whyUnknownsReplace(
    run,
    old,
    used.filter((each) => !isTerraformResource(run, each)),
  );
}

export function inputsFrom({ inputs, propertyDependencies = {} }: ResourceState, source: Entry): string[] {
  return Object.keys(inputs).filter((key) => getProperty(propertyDependencies, key)?.includes(source.base.urn));
}

async function whyUnknownsReplace(
  run: Run,
  old: ResourceState,
  sources: readonly Entry[],
): Promise<ReplaceReason | undefined> {
  const affected = new Map(sources.flatMap((source) => inputsFrom(old, source).map((key) => [key, source.base.urn])));
  if (affected.size === 0) return undefined;

  const unknowns = Object.fromEntries([...affected.keys()].map((key) => [key, UNKNOWN]));
  const next = { ...old, inputs: ignoreChanges(old.inputs, { ...old.inputs, ...unknowns }, old.ignoreChanges).inputs };
  const manager = await run.providers.managerOf(old);
  const diff = await ask(run, () => manager.diff(old, next));
  const choice = chooseStep({ state: next }, { ...old, initErrors: undefined }, diff, []);
  if (choice.op !== "replace") return undefined;
  const paths = choice.diff.replaceKeys;
  const [urn] = [...paths.flatMap((path) => affected.get(path) ?? []), ...affected.values()];
  return { kind: "dependency", urn: urn!, paths };
}

/**
 * A Terraform resource's plan tells which outputs stay, but only the program knows what it makes of them. So a preview
 * judges each dependent when it is declared, and an update deletes first those that its preview replaced or deleted.
 * Waiting loses nothing, so a dependent that has no part in the object waits until its inputs are known.
 */
async function whyForeseen({ run, renamed }: Search, entry: Entry, source: Entry): Promise<ReplaceReason | undefined> {
  if (run.options.dryRun || !canBeDeletedNow(run, entry, source)) return undefined;
  const old = entry.base;
  const keys = inputsFrom(old, source);
  const paths = keys.filter((key) => holdsAddress(old.inputs[key]!, source.state.outputs));
  const isAlike = packageOfType(old.type) === packageOfType(source.base.type);
  if (paths.length === 0 && !isAlike) return undefined;

  const shown = await run.previews.foreseenFor(entry);
  if (shown === undefined || shown === "vanished") return undefined;
  // It is to be created first, and a rename does not need it gone.
  if (shown === "replace" && source === renamed) return undefined;
  if (shown !== "delete" || old.delete) {
    return { kind: "dependency", urn: source.base.urn, paths: paths.length > 0 ? paths : keys };
  }
  if (await run.previews.isDropped(entry)) return { kind: "dependency", urn: source.base.urn, paths };

  // An `apply` that the preview did not run declares it, so it goes only if it cannot stay with the next object.
  const next = run.registrations.goalOf(source)?.state;
  const isCutOff = next && paths.some((key) => losesAddress(old.inputs[key]!, source.state.outputs, next.inputs));
  return isCutOff ? whyUnknownsReplace(run, old, [source]) : undefined;
}

/**
 * A provider that the program has yet to register has its old settings, which may no longer work. They are used only
 * if they come from the source, since they then stop working with it.
 */
function canBeDeletedNow({ ledger, registrations }: Run, entry: Entry, source: Entry): boolean {
  const provider = ledger.graph.provider(entry.base.provider);
  if (!provider || !isTerraformProvider(provider.base) || entry.base.provider === source.base.provider) return true;
  const heir = registrations.heirOf(provider);
  if (heir && registrations.resultOf(heir)) return true;
  return closure([provider], (each) => ledger.graph.dependenciesOf(each)).has(source);
}
