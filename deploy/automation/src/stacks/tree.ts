import { urnName, type Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";

export interface ResourceRow {
  /** The lines that lead to it from its ancestors. */
  readonly branch: string;
  readonly type: string;
  readonly name: string;
  readonly id: string;
  readonly urn: Urn;
}

/** A state's resources, each after its parent. */
export function resourceRows(resources: readonly ResourceState[]): ResourceRow[] {
  const children = new Map<Urn | undefined, ResourceState[]>([[undefined, []]]);
  for (const resource of resources) {
    (children.get(resource.parent) ?? children.get(undefined)!).push(resource);
    if (!children.has(resource.urn)) children.set(resource.urn, []);
  }
  const rows: ResourceRow[] = [];
  const waiting = children.get(undefined)!.map((resource) => ({ resource, branch: "", indent: "" }));
  waiting.reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { resource, branch, indent } = next;
    const { type, urn, id = "" } = resource;
    rows.push({ branch, type, urn, id, name: urnName(urn) + remarkOn(resource) });
    // Taken out, since a replaced entry shares its URN with the live one.
    for (const [fromEnd, child] of children.get(urn)!.splice(0).reverse().entries()) {
      const [own, below] = fromEnd === 0 ? ["└─ ", "   "] : ["├─ ", "│  "];
      waiting.push({ resource: child, branch: indent + own, indent: indent + below });
    }
  }
  return rows;
}

function remarkOn(resource: { readonly delete?: boolean; readonly pendingReplacement?: boolean }): string {
  if (resource.delete) return " (to be deleted)";
  return resource.pendingReplacement ? " (deleted, to be made again)" : "";
}
