// Which object a `deletedWith` resource is inside of. Several entries can have the URN that it names.
import { isProvider } from "@purlin/state/snapshot";
import { ownsObject } from "./gate.js";
import { closure, type Entry, type Graph } from "./graph.js";
import { madeBefore } from "./leftovers.js";

/** The old entry that holds this one: of those with the URN, the last that was made before it. */
export function containerOf(graph: Graph, { base }: Entry): Entry | undefined {
  if (!base.deletedWith || !ownsObject(base)) return undefined;
  const named = graph.named(base.deletedWith).filter((entry) => !isProvider(entry.base));
  if (named.length < 2) return named.find((entry) => base.delete || !entry.base.delete);
  const earlier = named.filter((entry) => !madeBefore(base, entry.base));
  const [last, rival] = earlier.sort((left, right) => (madeBefore(left.base, right.base) ? 1 : -1));
  if (last && (!rival || madeBefore(rival.base, last.base))) return last;
  // With no times to go by, a live resource is in the live container, and a leftover is given its own delete.
  return base.delete ? undefined : graph.live(base.deletedWith);
}

/** The containers of those `leaving` whose containers leave too. No chain of them is a circle. */
export function containersAmong(graph: Graph, leaving: ReadonlySet<Entry>): Map<Entry, Entry> {
  const containers = new Map<Entry, Entry>();
  for (const entry of leaving) {
    const container = containerOf(graph, entry);
    if (!container || !leaving.has(container)) continue;
    const around = closure([container], (inner) => (containers.has(inner) ? [containers.get(inner)!] : []));
    if (!around.has(entry)) containers.set(entry, container);
  }
  return containers;
}

/** A component has no object of its own, and stands for those inside it that go with nothing else. */
export function objectsOf(graph: Graph, container: Entry): Entry[] {
  if (container.base.custom) return [container];
  const inside = [...closure([container], (entry) => graph.childrenOf(entry))];
  return inside.filter(({ base, gone }) => !gone && ownsObject(base) && !base.deletedWith);
}
