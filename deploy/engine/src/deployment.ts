import { Engine, ResourceMonitor } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { ROOT_STACK_TYPE } from "@purlin/protocol/urn";
import { EMPTY_SNAPSHOT, type ResourceState } from "@purlin/state/snapshot";
import type { Outcome } from "./events.js";
import { engineHandlers } from "./monitor/engine-service.js";
import { Program } from "./monitor/program.js";
import { Monitor } from "./monitor/service.js";
import { operate } from "./operations/index.js";
import type { DeploymentOptions, DeploymentResult } from "./options.js";
import { Launcher } from "./providers/launcher.js";
import { assembleRun, type Foundation } from "./run/assemble.js";
import { listenForCancel } from "./run/cancellation.js";
import { Control } from "./run/control.js";
import { Endpoint } from "./run/endpoint.js";
import { awaitPrerequisites, startPolicies } from "./run/prerequisites.js";
import { ProgramStatus } from "./run/program-status.js";
import { Reporter } from "./run/reporter.js";
import type { Run } from "./run/run.js";

const DEFAULT_PARALLEL = 64;
const MOST_PARALLEL = 2 ** 31 - 1;

/** Runs one update, refresh, destroy or import, or its preview. Nothing that it starts outlives it. */
export async function runDeployment(options: DeploymentOptions): Promise<DeploymentResult> {
  if (!options.dryRun && !options.journal) throw new Error("Only a dry run can do without a journal.");
  const control = new Control();
  const reporter = new Reporter(options, control);
  const prerequisites = awaitPrerequisites(options, reporter);

  const parallel = Math.min(Math.max(options.parallel ?? DEFAULT_PARALLEL, 1), MOST_PARALLEL);
  const monitor = new Monitor(options, parallel);
  const engine = localClient(
    Engine,
    engineHandlers(reporter, () => program?.aborted ?? false),
  );
  const endpoint = (options.dryRun ? undefined : await options.headStart?.take()) ?? (await Endpoint.open());
  const launcher = new Launcher(options, reporter, endpoint);
  const stopListening = listenForCancel(options, { control, reporter, launcher });

  const { project, stack, organization, config, dryRun } = options;
  const context = {
    project,
    stack,
    organization,
    config,
    dryRun,
    parallel,
    monitorAddress: endpoint.address,
    engineAddress: endpoint.address,
    monitor: localClient(ResourceMonitor, monitor.handlers),
    engine,
  };
  const status = new ProgramStatus();
  const program: Program | undefined =
    options.program && new Program(options.program, context, { monitor, control, reporter, status });
  endpoint.answerWith(monitor.handlers, engine);
  const gate = startPolicies(options, reporter, endpoint.address);

  const foundation = { options, control, reporter, launcher, gate, parallel, status, ...prerequisites };
  const { run, imported } = await work(foundation, program);

  control.stop();
  await Promise.race([control.steps.idle(), control.whenKilled]);
  // Closed now, a killed run keeps its calls in flight as pending, whatever the dying providers answer.
  const snapshotAtKill = control.killed ? run?.ledger.close() : undefined;
  reporter.expectPluginsToEnd();
  await Promise.allSettled([
    program?.end(),
    launcher.close(control.whenKilled),
    Promise.race([gate?.then((started) => started.close()), control.whenKilled]),
    // Even when the program has failed, the type check may say why.
    Promise.race([prerequisites.ready, control.whenCancelled]),
  ]);
  await program?.saveStackOutputs().catch((error: unknown) => reporter.fail(error));
  const snapshot = snapshotAtKill ?? run?.ledger.close() ?? (await prerequisites.snapshot) ?? EMPTY_SNAPSHOT;
  monitor.close();
  await endpoint.close();
  stopListening();

  const outcome = outcomeOf(control);
  reporter.close(outcome);
  if (control.bug) throw control.bug;
  return {
    outcome,
    errors: reporter.errors,
    changes: reporter.changes,
    hasChanges: reporter.hasChanges,
    snapshot,
    outputs: snapshot.resources.find(({ type, parent }) => type === ROOT_STACK_TYPE && !parent)?.outputs ?? {},
    imported,
    preview: dryRun
      ? run?.previews.recorded(run.registrations, run.program, outcome === "succeeded" ? undefined : reporter.errors)
      : undefined,
    plan: outcome === "succeeded" ? run?.plan.recorded() : undefined,
  };
}

/** Resolves when there is nothing more to start. Steps may still be in flight. */
async function work(
  foundation: Foundation,
  program: Program | undefined,
): Promise<{ run?: Run; imported: ResourceState[] }> {
  const { control, reporter } = foundation;
  let run: Run | undefined;
  try {
    run = await assembleRun(foundation);
    const imported = await Promise.race([operate(run, program), control.whenKilled]);
    return { run, imported: imported ?? [] };
  } catch (error) {
    reporter.abort(error);
    return { run, imported: [] };
  }
}

function outcomeOf({ cancelled, failed }: Control): Outcome {
  if (cancelled) return "cancelled";
  return failed ? "failed" : "succeeded";
}
