// What a program hears of a resource, which in a preview is more than the outputs that were planned.
import { parseProviderReference } from "@purlin/protocol/urn";
import { containsUnknown, isUnknownText, NO_OTHER_OUTPUTS, type PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { ownsObject } from "../planner/gate.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import { isTerraformProvider } from "../providers/terraform/provider.js";
import type { Run } from "../run/run.js";

interface Heard {
  readonly id: string | undefined;
  readonly outputs: PropertyMap;
}

export function heardOf(run: Run, state: ResourceState): Heard {
  const id = objectIdOf(state);
  if (!run.options.dryRun) return { id, outputs: state.outputs };
  const outputs = hasAllOutputs(run, state) ? { ...state.outputs, [NO_OTHER_OUTPUTS]: true } : state.outputs;
  const old = run.options.isRehearsal && ownsObject(state) && run.registrations.resultOf(state.urn)?.step?.old;
  return old ? filledFrom(old, { id, outputs }) : { id, outputs };
}

/** A Terraform provider's plan names each attribute that is unknown, so any that it leaves out is unset. */
function hasAllOutputs({ registrations }: Run, { provider, outputs }: ResourceState): boolean {
  const providerUrn = parseProviderReference(provider ?? "")?.urn;
  const settings = providerUrn && registrations.stateOf(providerUrn);
  if (!settings || !isTerraformProvider(settings)) return false;
  const isPlanned = Object.keys(outputs).length > 0 && !containsUnknown(settings.inputs);
  return isPlanned || "__meta" in outputs;
}

function filledFrom(old: ResourceState, { id, outputs }: Heard): Heard {
  const known = Object.entries(outputs).filter(([, value]) => !containsUnknown(value));
  return {
    id: id && !isUnknownText(id) ? id : objectIdOf(old),
    outputs: { ...old.outputs, ...Object.fromEntries(known), [NO_OTHER_OUTPUTS]: true },
  };
}
