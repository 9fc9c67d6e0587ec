// Create, update and delete: each is a plan, then an apply.
import { ErrorResourceInitFailed } from "@purlin/protocol/messages";
import type {
  CreateRequest,
  CreateResponseInit,
  DeleteRequest,
  UpdateRequest,
  UpdateResponseInit,
} from "@purlin/protocol/messages";
import { errorDetail, RpcCode, RpcError } from "@purlin/protocol/rpc";
import { formatPropertyPath, type PropertyMap } from "@purlin/protocol/values";
import { errorCode, messageOf } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import { PLUGIN_CRASHED } from "../plugin/start.js";
import { sameValue } from "../values/compare.js";
import type { Problem } from "../values/from-properties.js";
import { keepSecrets } from "../values/secrets.js";
import type { TfObject } from "../values/types.js";
import type { Instance, MemberCalls, Plan } from "./calls.js";
import { describeProblem, providerError, throwIfAny } from "./diagnostics.js";
import { replacementCauses } from "./diff.js";
import { fileDigests, withFileEdits, withoutWritten } from "./edited-files.js";
import { configOf, type Resource } from "./resource.js";
import { idOf, loadInstance, NO_ID, saveInstance, toOutputs, type SavedInstance } from "./saved-state.js";
import { instanceWithTimeout, withOwnTimeouts, withTimeout } from "./timeouts.js";

/** A failure after which the resource exists, so the engine must save it. */
function partialFailure(
  errors: readonly Problem[],
  id: string,
  properties: PropertyMap,
  inputs: PropertyMap,
): RpcError {
  const reasons = errors.map(describeProblem);
  const detail = errorDetail(ErrorResourceInitFailed, { id, properties, inputs, reasons });
  return new RpcError(RpcCode.unknown, reasons.join("\n"), [detail]);
}

function settled(instance: SavedInstance, config: TfObject, timeout: number): SavedInstance {
  return { ...instance, state: withOwnTimeouts(instance.state, config, timeout) };
}

interface Created {
  readonly errors: readonly Problem[];
  readonly made?: { readonly id: string; readonly properties: PropertyMap };
}

/** Only a provider's own error, with no state, shows that nothing was made. Any other failure leaves the create pending. */
async function applyCreate(
  calls: MemberCalls,
  plan: Plan,
  save: (instance: SavedInstance) => Promise<PropertyMap>,
): Promise<Created> {
  try {
    const { instance, errors } = await calls.apply(plan);
    if (!instance && errors.length > 0) return { errors };
    if (!instance) throw new Error("it gave neither a resource nor an error");
    const properties = await save({ ...instance, tainted: errors.length > 0 });
    return { errors, made: { id: idOf(calls.shape, instance.state) ?? NO_ID, properties } };
  } catch (error) {
    if (errorCode(error) === PLUGIN_CRASHED) throw error;
    const reason = calls.reporting.mask(messageOf(error));
    throw new RpcError(RpcCode.unavailable, `The provider did not say what became of the create: ${reason}`);
  }
}

export async function createResource(resource: Resource, request: CreateRequest): Promise<CreateResponseInit> {
  const { calls } = resource;
  const { properties: inputs, timeout } = request;
  const config = configOf(resource, inputs);
  const plan = await calls.plan(undefined, withTimeout(calls, config, "create", timeout));
  if (request.preview) return { properties: toOutputs(calls, plan.planned, inputs) };
  const found = await fileDigests(calls, config);
  const { errors, made } = await applyCreate(calls, plan, async (instance) => {
    const files = await withoutWritten(calls, config, found);
    return saveInstance(calls, settled({ ...instance, files }, config, timeout), inputs);
  });
  if (!made) throw providerError(errors);
  if (errors.length > 0) throw partialFailure(errors, made.id, made.properties, inputs);
  return made;
}

/**
 * After a failed update, providers often answer with the state that was wanted. Saving that would hide the change
 * from the next run, so the resource is read. It is sought under its old identity first, then under a new one.
 */
async function whatExists(calls: MemberCalls, prior: Instance, claimed: Instance | undefined): Promise<Instance> {
  try {
    return (await calls.read(prior)) ?? (claimed && (await calls.read(claimed))) ?? prior;
  } catch {
    return prior;
  }
}

export async function updateResource(resource: Resource, request: UpdateRequest): Promise<UpdateResponseInit> {
  const { calls } = resource;
  const { news: inputs, timeout } = request;
  const prior = await loadInstance(calls, request.olds);
  const config = configOf(resource, inputs, { prior: prior.state, paths: request.ignoreChanges });
  const { prior: start, found, kept } = await withFileEdits(calls, prior, config, request.ignoreChanges);
  let plan = await calls.plan(start, config);
  if (request.preview) return { properties: toOutputs(calls, plan.planned, inputs) };
  const [cause] = replacementCauses(calls.shape, plan);
  if (cause) {
    throw new UserError(`The provider now wants to replace this resource, because of ${formatPropertyPath(cause)}.`, {
      code: "terraform/plan-changed",
      fix: "Nothing was changed. Run the update again.",
    });
  }
  if (sameValue(calls.shape, plan.planned, start.state)) return { properties: saveInstance(calls, prior, inputs) };
  if (timeout > 0) plan = await calls.plan(start, withTimeout(calls, config, "update", timeout));
  const applied = await calls.apply(plan);
  if (applied.errors.length > 0) {
    const existing = await whatExists(calls, prior, applied.instance);
    const id = idOf(calls.shape, existing.state) ?? request.id;
    // Until the update succeeds, both what was secret and what will be stay secret.
    const properties = keepSecrets(saveInstance(calls, { ...existing, files: prior.files }, inputs), request.olds);
    throw partialFailure(applied.errors, id, properties, request.oldInputs ?? inputs);
  }
  if (!applied.instance) {
    throw providerError([{ path: [], reason: "The provider gave neither a resource nor an error after the update." }]);
  }
  const files = { ...(await withoutWritten(calls, config, found)), ...kept };
  return { properties: saveInstance(calls, settled({ ...applied.instance, files }, config, timeout), inputs) };
}

/**
 * Terraform deletes only what it has just read, and providers count on that: many fail on an object that is gone,
 * and `local_file` removes whichever file has its name by now.
 */
export async function deleteResource({ calls }: Resource, request: DeleteRequest): Promise<void> {
  const saved = await loadInstance(calls, request.properties);
  // An object that cannot be read may still be one that can be deleted.
  const found = await calls.read(saved).catch(() => saved);
  if (!found) return calls.folder.refuseLeftBehind(saved.state, saved.folder, calls.reporting.mask);
  const prior = instanceWithTimeout(calls, found, "delete", request.timeout);
  const { instance, errors } = await calls.apply(await calls.plan(prior, null));
  throwIfAny(errors);
  if (instance) throw providerError([{ path: [], reason: "The provider reported no error, but kept the resource." }]);
}
