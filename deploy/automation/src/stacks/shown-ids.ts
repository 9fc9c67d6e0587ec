import { MASK } from "@purlin/display";
import { Tracer } from "@purlin/engine";
import { resolveConfig, type ResolvedConfig } from "@purlin/project";
import { containsSecret } from "@purlin/protocol/values";
import type { StackState } from "@purlin/state";
import type { ResourceState } from "@purlin/state/snapshot";
import { isUserError } from "@purlin/support";
import type { StackSession } from "../workspace/index.js";

async function openTracer(session: StackSession, state: StackState): Promise<Tracer> {
  const stack = { project: session.ref.project ?? "", stack: session.ref.name };
  if (!session.isLocal) return new Tracer({ ...stack, config: { values: {}, secretKeys: [] } });
  const file = await session.openFile();
  const request = { project: session.project, stackName: session.ref.name, file, check: false };
  const config =
    file.secretsProvider && (await resolveConfig({ ...request, secrets: await session.secrets(file, state) }));
  return new Tracer({ ...stack, config: config ?? { values: {}, secretKeys: [] } });
}

/** For resources that a run has just made, and could not save. */
export function idMasker(
  { project, ref }: StackSession,
  config: ResolvedConfig,
): (resource: ResourceState) => string | undefined {
  let tracer: Tracer | undefined;
  return (resource) => {
    tracer ??= new Tracer({ project: project.name, stack: ref.name, config });
    return tracer.withMaskedIds(resource).id;
  };
}

/** A stack's resources with the secrets in their IDs masked. Without its key, any ID that may hold one is masked whole. */
export async function withMaskedIds(session: StackSession, state: StackState): Promise<ResourceState[]> {
  try {
    const { resources } = await state.snapshot(session.workspace.keyring);
    const tracer = await openTracer(session, state);
    for (const { inputs, outputs } of resources) tracer.learn([inputs, outputs]);
    return resources.map((resource) => tracer.withMaskedIds(tracer.markSaved(resource)));
  } catch (error) {
    if (!isUserError(error)) throw error;
    return state.sealed().resources.map((resource) => {
      const mayHoldSecret = resource.idHoldsSecret || containsSecret([resource.inputs, resource.outputs]);
      return resource.id && mayHoldSecret ? { ...resource, id: MASK } : resource;
    });
  }
}
