// The inputs and outputs of an object that `import` adopts.
import { parseProviderReference } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import type { ImportSpec } from "../options.js";
import { listFailures } from "../providers/errors.js";
import type { Run } from "../run/run.js";
import { withResult } from "./apply.js";
import { findForImport, notFound } from "./import.js";

/** Gives nothing for an object that was saved by another tool and is gone. */
export async function describeObject(
  run: Run,
  spec: ImportSpec,
  state: ResourceState,
): Promise<ResourceState | undefined> {
  if (spec.found) {
    const { id, inputs, outputs } = spec.found;
    run.reporter.masker.learn(inputs);
    return withResult(run, { ...state, inputs }, { id, outputs });
  }
  const found = await readWithSecrets(run, spec, state);
  if (!found && !spec.saved) throw notFound(state, spec.id ?? "");
  return found && keepWantedInputs(run, spec, found);
}

async function readWithSecrets(
  run: Run,
  { id = "", secretPaths, saved }: ImportSpec,
  state: ResourceState,
): Promise<ResourceState | undefined> {
  const { urn } = parseProviderReference(state.provider!)!;
  const provider = run.registrations.stateOf(urn) ?? run.ledger.graph.live(urn)!.state;
  const additionalSecretOutputs = [...((await secretPaths?.(provider)) ?? [])];
  const found = await findForImport(run, { ...state, additionalSecretOutputs }, id, saved);
  return found && { ...found, additionalSecretOutputs: undefined };
}

async function keepWantedInputs(
  run: Run,
  { properties = [] }: ImportSpec,
  found: ResourceState,
): Promise<ResourceState> {
  const wanted = Object.entries(found.inputs).filter(([key]) => properties.length === 0 || properties.includes(key));
  const state = { ...found, inputs: Object.fromEntries(wanted) };
  const provider = await run.providers.get(state.provider);
  const { failures } = await provider.check(state, found.inputs, { seed: run.plan.seedFor(state.urn) });
  if (failures.length > 0) {
    const message = `The provider finds fault with the imported inputs, so the code will need editing:\n${listFailures(failures)}`;
    run.reporter.warn("engine/invalid-inputs", message, state.urn);
  }
  return state;
}
