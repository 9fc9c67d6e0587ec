import { packageOfType } from "@purlin/protocol/urn";
import { isSecret, type PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { Manager } from "../providers/manager.js";
import { SYSTEM_PACKAGE } from "../providers/system.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import { TerraformProvider } from "../providers/terraform/provider.js";
import type { Run } from "../run/run.js";
import { markLike } from "../secrets/places.js";
import { timestamp, withResult } from "./apply.js";

const SECRET_IMPORT_ID = "[secret]";

export function notFound(state: ResourceState, id: string): UserError {
  return new UserError(`There is no ${state.type} with the ID "${id}".`, {
    code: "engine/not-found",
    fix: "Check the ID, and that the provider is set to the right account and region.",
  });
}

/** The object with this ID as a resource: `state` with the inputs and outputs that its provider finds. */
export async function readForImport(run: Run, state: ResourceState, id: string): Promise<ResourceState> {
  const found = await findForImport(run, state, id);
  if (!found) throw notFound(state, id);
  return found;
}

/** The same, or nothing if there is no such object. With `saved`, the provider goes by that and not by the ID. */
export async function findForImport(
  run: Run,
  state: ResourceState,
  id: string,
  saved?: PropertyMap,
): Promise<ResourceState | undefined> {
  const provider = await run.providers.get(state.provider);
  const found = await provider.read({ ...state, id }, { outputs: saved });
  if (!found) return undefined;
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
  const adopted = withResult(run, { ...state, id, inputs: found.inputs, created: now, modified: now }, found);
  // The provider was not told which inputs the program has made secret.
  const marked = { ...adopted, inputs: markLike(adopted.inputs, state.inputs) as PropertyMap };
  const safe = isNamedBySecret(marked)
    ? { ...marked, id: (await provider.read(marked, marked))?.id ?? marked.id }
    : marked;
  return withSafeImportId(run, provider, safe, safe);
}

/** Told that the input is secret, a provider may give the object an ID that does not show it. */
function isNamedBySecret({ id, inputs }: ResourceState): boolean {
  return Object.values(inputs).some((value) => isSecret(value) && value.value === id);
}

function holdsSecret({ reporter }: Run, importId: string, known: ResourceState): boolean {
  return reporter.tracer.withMaskedIds({ ...known, importID: importId }).importID !== importId;
}

/** Where the ID is a stand-in, the import ID is not saved either if it holds one of the secrets of `known`. */
export function withSafeImportId(
  run: Run,
  manager: Manager,
  state: ResourceState,
  known: ResourceState,
): ResourceState {
  const mayHaveStandIn = manager instanceof TerraformProvider || packageOfType(state.type) === SYSTEM_PACKAGE;
  const hides = mayHaveStandIn && state.importID && holdsSecret(run, state.importID, known);
  return hides ? { ...state, importID: SECRET_IMPORT_ID } : state;
}

/** Whether the resource is the object that this ID imports. */
export function isImported(run: Run, state: ResourceState, importId: string): boolean {
  if (objectIdOf(state) === importId || state.importID === importId) return true;
  return state.importID === SECRET_IMPORT_ID && holdsSecret(run, importId, state);
}
