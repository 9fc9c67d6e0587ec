import { containsUnknown } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { chooseStep } from "../planner/choose.js";
import type { Goal } from "../planner/goal.js";
import type { Entry } from "../planner/graph.js";
import { identical } from "../planner/unchanged.js";
import { listFailures } from "../providers/errors.js";
import type { Run } from "../run/run.js";
import type { Registered } from "./register.js";

/**
 * Answers a registration from the old state, and deploys nothing. That is how a destroy or refresh runs the program,
 * to get its hooks and its providers' current settings, and how a delete hook gets a provider for an invoke.
 */
export async function answerFromState(run: Run, goal: Goal, old: Entry | undefined): Promise<Registered> {
  const { registrations } = run;
  const wanted = goal.state;
  if (old && run.options.kind === "destroy" && !identical(old.state.resourceHooks, wanted.resourceHooks)) {
    await run.ledger.edit(old, { ...old.state, resourceHooks: wanted.resourceHooks });
  }
  const state = isProvider(wanted) ? await configureProvider(run, wanted, old?.state) : (old?.state ?? wanted);
  const result = { goal: { ...goal, state } };
  registrations.recordResult(wanted.urn, result);
  registrations.recordResult(state.urn, result);
  return { state, result: "success", unknown: state === wanted && wanted.custom };
}

async function configureProvider(
  run: Run,
  wanted: ResourceState,
  old: ResourceState | undefined,
): Promise<ResourceState> {
  if (old && (run.program.isSealed || containsUnknown(wanted.inputs))) return old;
  const { inputs, failures } = await run.providers.check(wanted, old?.inputs ?? {});
  if (failures.length > 0) {
    throw new UserError(`The inputs are not valid:\n${listFailures(failures)}`, { code: "engine/invalid-inputs" });
  }
  const next = { ...wanted, inputs };
  if (!old) return { ...next, ...(await run.providers.create(next)) };

  // Settings that would replace the provider point at other objects than those in the state.
  const choice = chooseStep({ state: next }, old, await run.providers.diff(old, next), []);
  if (choice.op !== "replace") await run.providers.update(old, next);
  return old;
}
