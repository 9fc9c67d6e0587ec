// The resources that the program has dropped along with their provider, whose settings are about to stop working.
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { holdsChangedInput } from "../planner/addresses.js";
import { closure, type Entry, type Graph } from "../planner/graph.js";
import { isTerraformProvider } from "../providers/terraform/provider.js";
import type { Run } from "../run/run.js";
import { isTerraformResource, type Cascade } from "./cascade.js";

const upstreams = new WeakMap<Graph, Map<Entry, Set<Entry>>>();

/** The providers whose settings come from `source`, at any remove. */
function providersFedBy(graph: Graph, source: Entry): Entry[] {
  if (!upstreams.has(graph)) {
    const needsOf = (entry: Entry): Set<Entry> => graph.dependenciesOf(entry);
    const providers = graph.entries.filter(({ base }) => isProvider(base));
    upstreams.set(graph, new Map(providers.map((provider) => [provider, closure(needsOf(provider), needsOf)])));
  }
  return [...upstreams.get(graph)!].filter(([, upstream]) => upstream.has(source)).map(([provider]) => provider);
}

/** What must go before `source` is deleted, or before it is updated to `next`. */
export async function findAbandoned(run: Run, source: Entry, next?: ResourceState): Promise<Cascade> {
  const { graph } = run.ledger;
  if (run.options.dryRun || !source.base.custom) return new Map();
  const isAtStake = ({ base }: Entry): boolean => {
    if (!isTerraformProvider(base) && !isTerraformResource(run, source)) return false;
    return !next || holdsChangedInput(base.inputs, source.base.inputs, next.inputs);
  };
  const providers = await droppedAmong(run, providersFedBy(graph, source).filter(isAtStake));
  const dependents = closure(providers, (entry) => graph.dependentsOf(entry));
  // Providers stay until the end, since the state must list them for as long as their resources.
  const resources = [...dependents].filter(({ base }) => base.custom && !base.external && !isProvider(base));
  const reason = { kind: "dependency", urn: source.base.urn, paths: [] } as const;
  return new Map((await droppedAmong(run, resources)).map((entry) => [entry, [reason]]));
}

async function droppedAmong({ previews, registrations }: Run, entries: readonly Entry[]): Promise<Entry[]> {
  const open = entries.filter((entry) => !entry.gone && !registrations.heirOf(entry));
  const verdicts = await Promise.all(open.map((entry) => previews.isDropped(entry)));
  return open.filter((_, index) => verdicts[index]);
}
