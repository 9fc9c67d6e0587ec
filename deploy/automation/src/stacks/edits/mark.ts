import type { ResourceState, Snapshot } from "@purlin/state/snapshot";
import type { Edit } from "../edit.js";
import { findUrns } from "./find.js";

/** Sets or clears `protect` or `taint`. */
export function markResources(
  snapshot: Snapshot,
  urns: readonly string[] | "all",
  mark: "protect" | "taint",
  value: boolean,
): Edit {
  const named = urns === "all" ? undefined : findUrns(snapshot, urns);
  const changes = (resource: ResourceState): boolean => {
    // A replaced object that awaits its delete can lose a mark, but a new one would only block that delete.
    if (value && resource.delete) return false;
    return (named?.has(resource.urn) ?? true) && Boolean(resource[mark]) !== value;
  };
  const resources = snapshot.resources.map((resource) =>
    changes(resource) ? { ...resource, [mark]: value } : resource,
  );
  return { snapshot: { ...snapshot, resources }, affected: snapshot.resources.filter(changes).map(({ urn }) => urn) };
}
