import { packageOfType } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "@purlin/support";
import type { Run } from "../run/run.js";
import { timestamp, withResult } from "./apply.js";

export function notFound(state: ResourceState, id: string): UserError {
  return new UserError(`There is no ${state.type} with the ID "${id}".`, {
    code: "engine/not-found",
    fix: "Check the ID, and that the provider is set to the right account and region.",
  });
}

/** The object with this ID as a resource: `state` with the inputs and outputs that its provider finds. */
export async function readForImport(run: Run, state: ResourceState, id: string): Promise<ResourceState> {
  const provider = await run.providers.get(state.provider);
  const found = await provider.read({ ...state, id }, {});
  if (!found) throw notFound(state, id);
  if (!found.inputs) {
    throw new UserError(
      `The "${packageOfType(state.type)}" provider cannot import a ${state.type}: it does not tell its inputs.`,
      {
        code: "engine/import-unsupported",
      },
    );
  }
  run.reporter.masker.learn(found.inputs);
  const now = timestamp();
  return withResult(run, { ...state, id, inputs: found.inputs, created: now, modified: now }, found);
}
