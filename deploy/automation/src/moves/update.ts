// An update of a project that has moves, or is to accept some.
import type { EngineEvent } from "@purlin/display";
import type { Urn } from "@purlin/protocol/urn";
import type { Snapshot } from "@purlin/state/snapshot";
import { withOperationLock } from "../operations/lock.js";
import type { Operation, OperationOptions, OperationResult } from "../operations/options.js";
import { readPlan } from "../operations/plan-file.js";
import { editState } from "../stacks/edit.js";
import type { StackSession } from "../workspace/index.js";
import { mergeMoves, readMoves, recordMoves } from "./file.js";
import { MOVES_FILE, movesFileOf } from "./location.js";
import { withRenames, type Route } from "./route.js";
import { settleMoves, type SettledMoves } from "./settle.js";
import type { Preview } from "./sight.js";

async function currentSnapshot(session: StackSession): Promise<Snapshot> {
  return (await session.read()).withoutRunningOperations().snapshot(session.workspace.keyring);
}

async function settle(session: StackSession, options: OperationOptions, run: Operation): Promise<SettledMoves> {
  const { program, parallel, signal, killSignal, awaitStack } = options;
  const whole = { program, parallel, signal, killSignal, awaitStack, kind: "update", refresh: false } as const;
  const preview: Preview = (forecast, moves, onEvent) => {
    return run(session, { ...whole, dryRun: true, isRehearsal: true, forecast, moves, onEvent });
  };
  const plan = options.plan === undefined ? undefined : await readPlan(session.workspace, options.plan);
  const planned = plan?.project === session.project.name && plan.stack === session.ref.name ? (plan.moves ?? []) : [];
  const { route, accepted } = await settleMoves({
    place: { project: session.project.name, stack: session.ref.name },
    sealed: (await session.read()).sealed(),
    decrypt: () => currentSnapshot(session),
    recorded: mergeMoves(readMoves(movesFileOf(session.project)), planned),
    preview,
    accept: plan ? false : options.acceptMoves,
    choose: options.chooseMove,
    dryRun: options.dryRun,
  });
  return { route, accepted: [...planned, ...accepted] };
}

/** The engine takes a resource that was renamed in the state for one that has stayed where it is. */
function showingRenames({ renames }: Route, onEvent: OperationOptions["onEvent"]): OperationOptions["onEvent"] {
  if (renames.size === 0 || !onEvent) return onEvent;
  const formerUrns = new Map<Urn, Urn>([...renames].map(([from, to]) => [to, from]));
  return (event: EngineEvent) => {
    if (!("step" in event) || !event.step.old || event.step.op === "refresh") return onEvent(event);
    const { old } = event.step;
    return onEvent({ ...event, step: { ...event.step, old: { ...old, urn: formerUrns.get(old.urn) ?? old.urn } } });
  };
}

/** The file is written first, so that the next run carries on from wherever this one stops. */
async function commit(session: StackSession, { route, accepted }: SettledMoves): Promise<void> {
  if (accepted.length > 0) {
    await recordMoves(movesFileOf(session.project), accepted);
    session.workspace.context.notice?.(
      `The moves are in ${MOVES_FILE} of ${session.project.name}. Commit it, and the other stacks will follow.`,
    );
  }
  if (route.renames.size === 0) return;
  const rename = (snapshot: Snapshot): { snapshot: Snapshot; affected: Urn[] } => {
    return { snapshot: withRenames(snapshot, route), affected: [...route.renames.keys()] };
  };
  await editState(session, rename, { operation: "up", decrypt: true });
}

async function update(session: StackSession, options: OperationOptions, run: Operation): Promise<OperationResult> {
  const settledMoves = options.settledMoves ?? (await settle(session, options, run));
  const { route } = settledMoves;
  if (!options.dryRun) await commit(session, settledMoves);
  const needsForecast = options.dryRun && route.renames.size > 0;
  const forecast = needsForecast ? withRenames(await currentSnapshot(session), route) : options.forecast;
  const onEvent = showingRenames(route, options.onEvent);
  const result = await run(session, { ...options, settledMoves, moves: route.moves, forecast, onEvent });
  return { ...result, settledMoves };
}

export function updateWithMoves(
  session: StackSession,
  options: OperationOptions,
  run: Operation,
): Promise<OperationResult> {
  if (options.dryRun) return update(session, options, run);
  return withOperationLock(session, options, () => update(session, options, run));
}
