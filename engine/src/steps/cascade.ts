import { parseProviderReference, type Urn } from "@purlin/protocol/urn";
import { getProperty, UNKNOWN, valuesEqual, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import type { ReplaceReason } from "../events.js";
import { chooseStep } from "../planner/choose.js";
import { forecastInput, forecastMove, forecastOutputs, mayMove, type Forecast } from "../planner/forecast.js";
import { closure, type Entry } from "../planner/graph.js";
import { ignoreChanges } from "../planner/ignore-changes.js";
import { TerraformProvider } from "../providers/terraform/provider.js";
import { ask, type Run } from "../run/run.js";

/** The old resources that go before a replacement is made, each with the reason. */
export type Cascade = Map<Entry, readonly ReplaceReason[]>;

/** A resource that is about to be deleted or moved, and so to change the inputs of others. */
interface Source {
  readonly entry: Entry;
  /** Only a Terraform resource has one. Of any other, every output is taken to change. */
  readonly forecast?: Forecast;
  /** It is not deleted, but given another address. */
  readonly moves?: boolean;
}

type Sources = ReadonlyMap<Urn, Source>;

interface Verdict {
  readonly reason: ReplaceReason;
  /** The dependent as it is expected to be made again. */
  readonly next: ResourceState;
}

/** `root`, which `next` replaces, and each dependent that the loss of it would replace, and theirs in turn. */
export async function findCascade(
  run: Run,
  root: Entry,
  reasons: readonly ReplaceReason[],
  next?: ResourceState,
): Promise<Cascade> {
  const source = { entry: root, forecast: next && (await forecastReplacement(run, root, next)) };
  return new Map([[root, reasons], ...(await findDependents(run, source))]);
}

/** The dependents that an update of a Terraform resource would replace, and put out of reach by renaming it. */
export async function findStranded(run: Run, root: Entry, next: ResourceState): Promise<Cascade> {
  const manager = await run.providers.managerOf(next);
  const { outputs } = root.state;
  if (!(manager instanceof TerraformProvider) || !mayMove(outputs, next.inputs)) return new Map();
  const planned = await ask(run, () => manager.planOutputs(next, root.state));
  return findDependents(run, { entry: root, forecast: forecastMove(outputs, planned), moves: true });
}

async function forecastReplacement(run: Run, entry: Entry, next: ResourceState): Promise<Forecast | undefined> {
  const manager = await run.providers.managerOf(next);
  if (!(manager instanceof TerraformProvider)) return undefined;
  return forecastOutputs(entry.state.outputs, await ask(run, () => manager.planOutputs(next)));
}

async function findDependents(run: Run, root: Source): Promise<Cascade> {
  const { graph } = run.ledger;
  const cascade: Cascade = new Map();
  const sources = new Map([[root.entry.base.urn, root]]);
  // One that is registered already has shown that it no longer depends on the root.
  const isOpen = (entry: Entry): boolean => !entry.gone && !run.registrations.claimed.has(entry);

  for (let added = [root.entry]; added.length > 0;) {
    const dependents = new Set(added.flatMap((entry) => graph.dependentsOf(entry)));
    const candidates = [...dependents].filter((entry) => isOpen(entry) && !cascade.has(entry));
    const verdicts = await Promise.all(candidates.map((entry) => whyReplaced(run, entry, sources)));
    added = [];
    for (const [index, entry] of candidates.entries()) {
      const verdict = verdicts[index];
      if (!verdict) continue;
      cascade.set(entry, [verdict.reason]);
      added.push(entry);
      if (!entry.base.delete) sources.set(entry.base.urn, await asSource(run, entry, verdict.next));
    }
  }
  return new Map([...cascade].filter(([entry]) => isOpen(entry)));
}

async function asSource(run: Run, entry: Entry, next: ResourceState): Promise<Source> {
  const { pendingReplacement, outputs } = entry.state;
  if (pendingReplacement || run.ledger.graph.dependentsOf(entry).length === 0) return { entry };
  // Its inputs are a guess and lack what is write-only, so the provider may refuse to plan them.
  const fromInputs = (): Forecast => forecastOutputs(outputs, next.inputs);
  return { entry, forecast: await forecastReplacement(run, entry, next).catch(fromInputs) };
}

async function whyReplaced(run: Run, entry: Entry, sources: Sources): Promise<Verdict | undefined> {
  const old = entry.base;
  if (old.external) return undefined;
  // A replaced provider holds nothing in the cloud, and must stay for the resources that it has still to delete.
  if (old.delete && isProvider(old)) return undefined;
  const vanishes = (urn: Urn | undefined): urn is Urn => Boolean(urn && sources.has(urn) && !sources.get(urn)!.moves);
  const partner = [old.deletedWith, ...(old.replaceWith ?? [])].find(vanishes);
  if (partner) return { reason: { kind: "replaced-with", urn: partner }, next: old };
  if (!old.custom) return undefined;
  const provider = parseProviderReference(old.provider ?? "")?.urn;
  if (vanishes(provider)) return { reason: { kind: "provider", urn: provider }, next: old };

  // It is deleted already, and its provider may be too.
  if (old.pendingReplacement) return undefined;

  const sourcesOf = (key: string): Source[] =>
    (getProperty(old.propertyDependencies ?? {}, key) ?? []).flatMap((urn) => sources.get(urn) ?? []);
  const changes = expectedChanges(run, entry, sourcesOf);
  const [firstKey] = Object.keys(changes);
  if (firstKey === undefined) return whyReplacedAnyway(run, entry, Object.keys(old.inputs).flatMap(sourcesOf));

  const next = { ...old, inputs: ignoreChanges(old.inputs, { ...old.inputs, ...changes }, old.ignoreChanges).inputs };
  const manager = await run.providers.managerOf(old);
  const diff = await ask(run, () => manager.diff(old, next));
  const choice = chooseStep({ state: next }, { ...old, initErrors: undefined }, diff, []);
  if (choice.op !== "replace") return undefined;
  const paths = choice.diff.replaceKeys;
  const [source] = sourcesOf(paths.find((key) => key in changes) ?? firstKey);
  return { reason: { kind: "dependency", urn: source!.entry.base.urn, paths }, next };
}

/** With this, a user can have a dependent deleted first whose input hides what it is made from. */
function whyReplacedAnyway(run: Run, entry: Entry, sources: readonly Source[]): Verdict | undefined {
  const old = entry.base;
  if (!run.scope.replace.matches(old.urn) || !sources.some((source) => mayGoFirst(run, entry, source)))
    return undefined;
  return { reason: { kind: "requested" }, next: old };
}

/** The inputs that the sources are expected to change. One that is not seen to change is judged when it is known. */
function expectedChanges(run: Run, entry: Entry, sourcesOf: (key: string) => Source[]): PropertyMap {
  const old = entry.base;
  const declared = run.registrations.goalOf(entry)?.state.inputs;
  const after = (input: PropertyValue, key: string, source: Source): PropertyValue => {
    if (!source.forecast) return UNKNOWN;
    if (!mayGoFirst(run, entry, source)) return input;
    if (declared) return getProperty(declared, key) ?? null;
    return forecastInput(input, source.forecast, !isProvider(old) && !sharesProvider(entry, source));
  };
  const changes = Object.entries(old.inputs).flatMap(([key, input]) => {
    const expected = sourcesOf(key).reduce((value, source) => after(value, key, source), input);
    return expected === input || valuesEqual(expected, input) ? [] : [[key, expected] as const];
  });
  return Object.fromEntries(changes);
}

function sharesProvider({ base }: Entry, source: Source): boolean {
  return base.provider === source.entry.base.provider;
}

/**
 * A provider that the program has yet to register has its old settings, which may no longer work, so its resources
 * wait their turn. They cannot if those settings come from the source.
 */
function mayGoFirst({ ledger, registrations }: Run, entry: Entry, source: Source): boolean {
  if (sharesProvider(entry, source)) return true;
  if (source.moves) return false;
  const provider = ledger.graph.provider(entry.base.provider);
  const heir = provider && registrations.heirOf(provider);
  if (!provider || (heir && registrations.settled.has(heir))) return true;
  return closure([provider], (each) => ledger.graph.dependenciesOf(each)).has(source.entry);
}
