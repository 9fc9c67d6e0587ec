// `up --refresh --run-program`: a refresh with the providers that the program configures, and then the update.
import type { EngineEvent } from "@purlin/display";
import { urnName } from "@purlin/protocol/urn";
import type { StackSession } from "../workspace/index.js";
import { withOperationLock } from "./lock.js";
import type { Operation, OperationOptions, OperationResult } from "./options.js";

/** An update may name resources that it is yet to create, which a refresh would refuse. */
async function refreshScope(
  session: StackSession,
  { targets, excludes }: OperationOptions,
): Promise<Pick<OperationOptions, "targets" | "excludes">> {
  if (!targets?.length && !excludes?.length) return {};
  const existing = new Set<string>((await session.read()).sealed().resources.flatMap(({ urn }) => [urn, urnName(urn)]));
  const mayMatch = (pattern: string): boolean => pattern.includes("*") || existing.has(pattern);
  return { targets: targets?.length ? targets.filter(mayMatch) : undefined, excludes: excludes?.filter(mayMatch) };
}

async function runBoth(session: StackSession, options: OperationOptions, run: Operation): Promise<OperationResult> {
  const update = { ...options, refresh: false };
  const scope = await refreshScope(session, options);
  if (scope.targets?.length === 0) return run(session, update);

  // Listeners see one run: one start, step IDs that do not repeat, and one summary.
  const { onEvent } = options;
  let refreshMs = 0;
  let refreshSteps = 0;
  const fromRefresh = (event: EngineEvent): void => {
    if (event.type === "step-start") refreshSteps++;
    if (event.type === "summary" && event.outcome === "succeeded") refreshMs = event.durationMs;
    else onEvent?.(event);
  };
  const fromUpdate = (event: EngineEvent): void => {
    if (event.type === "summary") onEvent?.({ ...event, durationMs: refreshMs + event.durationMs });
    else if ("step" in event) onEvent?.({ ...event, step: { ...event.step, id: refreshSteps + event.step.id } });
    else onEvent?.(event);
  };

  const noPlan = { plan: undefined, savePlan: undefined };
  const refreshed = await run(session, { ...update, ...scope, ...noPlan, kind: "refresh", onEvent: fromRefresh });
  if (refreshed.outcome !== "succeeded") return refreshed;
  const forecast = options.dryRun ? refreshed.snapshot : undefined;
  const updated = await run(session, { ...update, forecast, onStart: undefined, onEvent: fromUpdate });
  if (!refreshed.preview || !updated.preview) return updated;
  const removals = [...refreshed.preview.removals, ...updated.preview.removals];
  return { ...updated, preview: { ...updated.preview, removals } };
}

export function refreshThenUpdate(
  session: StackSession,
  options: OperationOptions,
  run: Operation,
): Promise<OperationResult> {
  if (options.dryRun) return runBoth(session, options, run);
  return withOperationLock(session, options, () => runBoth(session, options, run));
}
