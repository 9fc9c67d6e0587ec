// Gathers a stack's key, config and state, and runs the engine on them.
import { setImmediate } from "node:timers/promises";
import type { LanguageHost } from "@purlin/langhost";
import { resolveConfig, type ResolvedConfig } from "@purlin/project";
import { containsSecret } from "@purlin/protocol/values";
import {
  ambientSecrets,
  type LockedStack,
  type SecretsManager,
  type StackState,
  type UpdateOutcome,
} from "@purlin/state";
import type { StackSession } from "../workspace/index.js";
import { withOperationLock } from "./lock.js";
import { nameSeedOf } from "./name-seed.js";
import type { OperationOptions, OperationResult } from "./options.js";
import { writePlan } from "./plan-file.js";
import { describeUpdate } from "./update-intent.js";

export interface OpenedProgram {
  readonly host: LanguageHost;
  readonly runsProgram: boolean;
  readonly typeCheck: Promise<void> | undefined;
}

export interface RunConfig extends ResolvedConfig {
  readonly ambientSecrets: readonly string[];
}

export interface StackInputs {
  readonly secrets: SecretsManager;
  /** Settles when the key has proved good or bad. */
  readonly keyCheck: Promise<unknown>;
  readonly config: RunConfig;
}

/** Loads while the key is derived on another thread. */
const loadEngine = (): Promise<typeof import("./engine-run.js")> => import("./engine-run.js");

/** A provider may return a secret, and once its object is made it is too late to find that the key is wrong. */
function mayStoreSecrets({ project }: StackSession, state: StackState, options: OperationOptions): boolean {
  const { kind, dryRun, precedesChanges, runProgram, refresh = project.alwaysRefresh } = options;
  if (dryRun && !precedesChanges) return false;
  if (kind !== "destroy" || runProgram || refresh) return true;
  // A destroy first reads the resources whose state is in doubt.
  const { resources, pendingOperations } = state.sealed();
  return pendingOperations.length > 0 || resources.some(({ refreshBeforeUpdate }) => refreshBeforeUpdate);
}

function holdsSecrets(state: StackState): boolean {
  return state.sealed().resources.some(({ inputs, outputs }) => containsSecret(inputs) || containsSecret(outputs));
}

async function gatherInputs(
  session: StackSession,
  state: StackState,
  program: OpenedProgram,
  options: OperationOptions,
): Promise<StackInputs> {
  const { context, env } = session.workspace;
  const file = await session.openFile();
  const secrets = await session.secrets(file, state);
  // Whatever else needs the key, such as a secret in the config, unlocks it then.
  const needsKey = mayStoreSecrets(session, state, options) || holdsSecrets(state);
  const keyCheck = needsKey ? secrets.unlock() : Promise.resolve();
  keyCheck.catch(() => {});
  await loadEngine();
  // A question must be answered before the display takes the terminal.
  const mayAsk = context.promptSecret && env.PULUMI_CONFIG_PASSPHRASE === undefined;
  // A missing passphrase shows at once, and then none of the user's code should run.
  await (mayAsk ? keyCheck : Promise.race([keyCheck, setImmediate()]));
  const { project, ref } = session;
  const config = await resolveConfig({ project, stackName: ref.name, file, secrets, check: program.runsProgram });
  return { secrets, keyCheck, config: { ...config, ambientSecrets: ambientSecrets(context) } };
}

function now(): number {
  return Math.floor(Date.now() / 1000);
}

function outcomeOf(result: OperationResult | undefined): UpdateOutcome {
  return { result: result?.outcome === "succeeded" ? "succeeded" : "failed", resourceChanges: result?.changes };
}

async function preview(
  session: StackSession,
  program: OpenedProgram,
  options: OperationOptions,
): Promise<OperationResult> {
  const current = await session.read();
  const state = current.withoutRunningOperations();
  if (state.sealed().pendingOperations.length < current.sealed().pendingOperations.length) {
    session.workspace.context.notice?.(
      "An update is under way. This preview sees only the steps that it has finished.",
    );
  }
  const inputs = await gatherInputs(session, state, program, options);
  const snapshot = Promise.resolve(options.forecast ?? state.snapshot(session.workspace.keyring));
  snapshot.catch(() => {});
  const service = await session.stored.beginPreview?.(await describeUpdate(session, options, inputs.config, now()));
  const { nameSeed = nameSeedOf(state) } = options;
  let result: OperationResult | undefined;
  try {
    const { runEngine } = await loadEngine();
    result = await runEngine(session, program, inputs, { snapshot, service }, { ...options, nameSeed });
  } finally {
    await service?.finish(outcomeOf(result));
  }
  if (options.savePlan !== undefined && result.plan && result.outcome === "succeeded") {
    await writePlan(session.workspace, options.savePlan, result.plan, options.settledMoves?.accepted);
  }
  return { ...result, nameSeed };
}

async function perform(
  session: StackSession,
  locked: LockedStack,
  program: OpenedProgram,
  options: OperationOptions,
): Promise<OperationResult> {
  const startTime = now();
  const { nameSeed = nameSeedOf(locked.state) } = options;
  const inputs = await gatherInputs(session, locked.state, program, options);
  const intent = describeUpdate(session, options, inputs.config, startTime);
  const update = await locked.beginUpdate(session.workspace.keyring, inputs.secrets, intent);

  let result: OperationResult | undefined;
  try {
    const store = { snapshot: update.base, journal: update.journal, service: update.service, stopped: locked.stopped };
    result = await (await loadEngine()).runEngine(session, program, inputs, store, { ...options, nameSeed });
  } finally {
    const { idMasker } = await import("../stacks/shown-ids.js");
    await update.finish(outcomeOf(result), idMasker(session, inputs.config));
  }
  return result;
}

export function deploy(
  session: StackSession,
  program: OpenedProgram,
  options: OperationOptions,
): Promise<OperationResult> {
  if (options.dryRun) return preview(session, program, options);
  return withOperationLock(session, options, (locked) => perform(session, locked, program, options));
}
