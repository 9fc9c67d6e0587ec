import type { Urn } from "@purlin/protocol/urn";
import { isResourceReference, ResourceReference, rewriteValue } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { rewriteReferences, type ResourceState } from "@purlin/state/snapshot";

/** For each URN that a migration has taken out of the state, the resource that carries it on. */
export type Successors = ReadonlyMap<Urn, ResourceState>;

/** Points every reference of the resource, those in its values too, at the successors. The same object if none moves. */
export function followSuccessors(state: ResourceState, successors: Successors): ResourceState {
  const followReference = (value: PropertyValue): PropertyValue => {
    const successor = isResourceReference(value) ? successors.get(value.urn) : undefined;
    return successor ? new ResourceReference(successor.urn, successor.id) : value;
  };
  const follow = <Value extends PropertyValue>(value: Value): Value => rewriteValue(value, followReference) as Value;

  const linked = rewriteReferences(state, (urn, kind) => {
    const target = successors.get(urn)?.urn ?? urn;
    // Of two that were merged, one may have depended on the other.
    return target === state.urn && target !== urn && kind !== "parent" ? undefined : target;
  });
  const [inputs, outputs] = [follow<PropertyMap>(state.inputs), follow<PropertyMap>(state.outputs)];
  const replacementTrigger = state.replacementTrigger && follow(state.replacementTrigger);
  const isSame =
    inputs === state.inputs && outputs === state.outputs && replacementTrigger === state.replacementTrigger;
  return isSame ? linked : { ...linked, inputs, outputs, replacementTrigger };
}
