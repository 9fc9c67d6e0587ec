import type { Safeguards } from "./gate.js";
import type { Entry, Graph } from "./graph.js";

/**
 * The safeguards that the program has just given to the nearest ancestor that it declares. A resource that the same
 * edit drops cannot inherit them itself. One that the ancestor had before is in the resource's state, or was taken off.
 */
export function newlyInherited(
  graph: Graph,
  { base }: Entry,
  declared: (ancestor: Entry) => Safeguards | undefined,
): Safeguards | undefined {
  const parentOf = ({ parent }: Entry["base"]): Entry | undefined => parent && graph.live(parent);
  for (let ancestor = base.external ? undefined : parentOf(base); ancestor; ancestor = parentOf(ancestor.base)) {
    const now = declared(ancestor);
    if (!now) continue;
    const protect = now.protect && !ancestor.base.protect;
    const retainOnDelete = now.retainOnDelete && !ancestor.base.retainOnDelete;
    if (!protect && !retainOnDelete) return undefined;
    return { ...(protect && { protect }), ...(retainOnDelete && { retainOnDelete }) };
  }
  return undefined;
}
