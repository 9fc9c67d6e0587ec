// Connects the engine to the program, plugins, policies and other stacks.
import { runDeployment, type PolicyLauncher } from "@purlin/engine";
import { DYNAMIC_PACKAGE, NODE_RUNTIMES, type LanguageHost, type StackIdentity } from "@purlin/langhost";
import { projectPluginHost } from "@purlin/packaging/plugins";
import type { PluginHost, ProviderResolver } from "@purlin/plugins";
import type { ResolvedConfig } from "@purlin/project";
import type { RequiredPolicy, ServiceRun } from "@purlin/state";
import type { Journal, Snapshot } from "@purlin/state/snapshot";
import { messageOf } from "@purlin/support";
import type { StackSession } from "../workspace/index.js";
import type { OpenedProgram, StackInputs } from "./deploy.js";
import type { OperationOptions, OperationResult } from "./options.js";
import { readPlan } from "./plan-file.js";
import { referencedOutputs } from "./stack-references.js";

export interface EngineStore {
  readonly snapshot: Snapshot | Promise<Snapshot>;
  readonly journal?: Journal;
  readonly service?: ServiceRun;
  /** Aborts when the stack must no longer be changed. */
  readonly stopped?: AbortSignal;
}

function pluginHostFor(
  session: StackSession,
  host: LanguageHost,
  stack: StackIdentity,
  store: EngineStore,
): PluginHost {
  const dynamicProviders: ProviderResolver = async (spec, engine) => {
    if (spec.name !== DYNAMIC_PACKAGE) return undefined;
    return host.launchDynamicProvider({ ...stack, resources: (await store.snapshot).resources, plugins }, engine);
  };
  const { project, workspace } = session;
  const plugins = projectPluginHost({
    projectDir: project.dir,
    cwd: host.programDir,
    env: workspace.env,
    project,
    savedResources: async () => (await store.snapshot).resources,
    resolvers: [dynamicProviders],
  });
  return plugins;
}

async function policiesFor(
  session: StackSession,
  stack: StackIdentity,
  options: OperationOptions,
  ofService: readonly RequiredPolicy[] = [],
): Promise<PolicyLauncher | undefined> {
  const { policyPacks = [], policyPackConfigs = [] } = options;
  const hasPacks = [policyPacks, policyPackConfigs, session.project.policyPacks, ofService].some(
    ({ length }) => length > 0,
  );
  if (options.kind !== "update" || !hasPacks) return undefined;
  const { installServicePack, policyLauncher } = await import("@purlin/policy");
  const { cwd, env, context } = session.workspace;
  const installed = await Promise.all(ofService.map((pack) => installServicePack(pack, context)));
  return policyLauncher({
    ...stack,
    cwd,
    env,
    dryRun: options.dryRun,
    tags: await session.stored.tags(),
    required: [...installed, ...session.project.policyPacks],
    packs: policyPacks,
    packConfigs: policyPackConfigs,
  });
}

function maskedConfig({ values, secretKeys }: ResolvedConfig): Record<string, string> {
  return { ...values, ...Object.fromEntries(secretKeys.map((key) => [key, "[secret]"])) };
}

export async function runEngine(
  session: StackSession,
  { host, runsProgram, typeCheck }: OpenedProgram,
  { config, keyCheck, secrets }: StackInputs,
  store: EngineStore,
  given: OperationOptions,
): Promise<OperationResult> {
  const { workspace, project, ref } = session;
  const options = store.service
    ? (await import("./service-run.js")).reportingTo(store.service, ref.name, given)
    : given;
  const stack = { project: project.name, stack: ref.name, organization: ref.organization, config };
  const plan = options.plan === undefined ? undefined : await readPlan(workspace, options.plan);
  const policies = await policiesFor(session, stack, options, store.service?.requiredPolicies);
  const warn = (message: string): void => options.onEvent?.({ type: "diagnostic", severity: "warning", message });
  const explainStop = (): void => warn(messageOf(store.stopped?.reason));
  const isNode = NODE_RUNTIMES.includes(project.runtime?.name ?? "nodejs");
  const isOurHost = !runsProgram || (options.program ? typeof options.program === "function" : isNode);
  const ready = Promise.all([keyCheck, typeCheck]);
  ready.catch(() => {});

  options.onStart?.(maskedConfig(config));
  store.stopped?.addEventListener("abort", explainStop);
  try {
    return await runDeployment({
      ...options,
      ...stack,
      programDir: host.programDir,
      env: workspace.env,
      program: runsProgram ? host.run : undefined,
      hidesSkippedApplies: !isOurHost,
      defaultPlugins: runsProgram || options.kind === "import" ? host.requiredPlugins() : undefined,
      plugins: pluginHostFor(session, host, stack, store),
      snapshot: store.snapshot,
      journal: store.journal,
      ready,
      policies,
      plan,
      savePlan: options.savePlan !== undefined,
      refresh: options.refresh ?? (project.alwaysRefresh || undefined),
      formerConfigs: async () => (await import("./former-configs.js")).formerConfigs(session, secrets),
      stackOutputs: (name, { isRefresh }) =>
        referencedOutputs(workspace, name, {
          knowsStandIns: isOurHost,
          awaitStack: isRefresh ? undefined : options.awaitStack,
        }),
      signal: AbortSignal.any([options.signal, store.stopped].filter((signal) => signal !== undefined)),
    });
  } finally {
    store.stopped?.removeEventListener("abort", explainStop);
  }
}
