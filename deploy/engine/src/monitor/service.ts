import {
  ErrorHookRequest,
  ErrorHookResponse,
  ResourceHookRequest,
  ResourceHookResponse,
} from "@purlin/protocol/messages";
import type { MonitorFeature, ResourceMonitor } from "@purlin/protocol/messages";
import { RpcCode, RpcError, type Handlers } from "@purlin/protocol/rpc";
import {
  POSTPONED_APPLY_FEATURE,
  READ_OUTPUT_FEATURE,
  SECRECY_FEATURE,
  SKIPPED_APPLY_FEATURE,
} from "@purlin/protocol/values";
import { isTruthy } from "@purlin/support";
import type { DeploymentOptions } from "../options.js";
import { Activity, deferred, Halt } from "../run/control.js";
import { onExistsResource } from "./exists.js";
import { onCall, onInvoke } from "./functions.js";
import { onReadResource, onRegisterOutputs, onRegisterResource } from "./resources.js";
import type { MonitorContext } from "./context.js";

const FEATURES: readonly MonitorFeature[] = [
  "secrets",
  "resourceReferences",
  "outputValues",
  "aliasSpecs",
  "replacementTrigger",
  "deletedWith",
  "replaceWith",
  "transforms",
  "invokeTransforms",
  "parameterization",
  "resourceHooks",
  "errorHooks",
  "sendsOptionsToHooks",
  "invokeDependsOn",
  "invokeParent",
  "stateMigrations",
];

function featuresOf({ env = {} }: DeploymentOptions): MonitorFeature[] {
  const isOff = (feature: MonitorFeature): boolean =>
    (feature === "resourceReferences" && isTruthy(env.PULUMI_DISABLE_RESOURCE_REFERENCES)) ||
    (feature === "outputValues" && isTruthy(env.PULUMI_DISABLE_OUTPUT_VALUES));
  return FEATURES.filter((feature) => !isOff(feature));
}

/** What a program may use beyond Pulumi's protocol. A skipped `apply` only matters to a run that has targets. */
function ownFeaturesOf({ targets = [], dryRun }: DeploymentOptions): string[] {
  const features = [SECRECY_FEATURE, READ_OUTPUT_FEATURE];
  if (targets.length > 0) features.push(SKIPPED_APPLY_FEATURE);
  if (dryRun) features.push(POSTPONED_APPLY_FEATURE);
  return features;
}

/** The `ResourceMonitor` service. It takes requests from the start, and works on them once it is opened. */
export class Monitor {
  readonly requests = new Activity();
  readonly handlers: Handlers<typeof ResourceMonitor>;
  /** Whether the program has said that it is done, and waits for the engine. */
  programWaits = false;
  readonly #programDone = deferred();
  readonly whenProgramDone: Promise<void> = this.#programDone.promise;
  readonly #context = deferred<MonitorContext | undefined>();
  readonly #dismissed = deferred();
  readonly #closed = deferred();

  constructor(options: DeploymentOptions, parallel: number) {
    const { project, stack, organization, config, dryRun } = options;
    const features = featuresOf(options);
    const info = {
      project,
      stack,
      organization,
      dryRun,
      parallel,
      config: config.values,
      configSecretKeys: config.secretKeys,
    };
    this.handlers = {
      getDeploymentInfo: () => ({ ...info, supportedFeatures: features }),
      supportsFeature: ({ id }) => ({
        hasSupport: [...features, ...ownFeaturesOf(options)].includes(id),
      }),
      invoke: this.#handle(onInvoke, { programMayCatch: true }),
      existsResource: this.#handle(onExistsResource, { programMayCatch: true }),
      call: this.#handle(onCall),
      readResource: this.#handle(onReadResource),
      registerResource: this.#handle(onRegisterResource),
      registerResourceOutputs: this.#handle(onRegisterOutputs),
      registerPackage: this.#handle(({ packages }, request) => ({ ref: packages.register(request) })),
      registerStackTransform: this.#handle(({ transforms }, callback) => void transforms.ofStack.push(callback)),
      registerStackInvokeTransform: this.#handle(
        ({ transforms }, callback) => void transforms.ofInvokes.push(callback),
      ),
      registerResourceHook: this.#handle(({ run, callbacks }, { name, callback, onDryRun, ignoreErrors }) => {
        const call = callbacks.bind(callback, ResourceHookRequest, ResourceHookResponse);
        run.hooks.register(name, { call, onDryRun, ignoreErrors });
      }),
      registerErrorHook: this.#handle(({ run, callbacks }, { name, callback }) => {
        run.hooks.registerErrorHook(name, callbacks.bind(callback, ErrorHookRequest, ErrorHookResponse));
      }),
      signalAndWaitForShutdown: () => {
        this.programWaits = true;
        this.#programDone.resolve();
        return this.#dismissed.promise;
      },
    };
  }

  open(context: MonitorContext): void {
    this.#context.resolve(context);
  }

  /** Lets a program that waits for the engine exit. */
  dismissProgram(): void {
    this.#dismissed.resolve();
  }

  /** Answers whatever still waits. */
  close(): void {
    this.dismissProgram();
    this.#context.resolve(undefined);
    this.#closed.resolve();
  }

  #handle<Request, Response>(
    work: (context: MonitorContext, request: Request) => Response | Promise<Response>,
    { programMayCatch = false } = {},
  ): (request: Request) => Promise<Response> {
    return async (request) => {
      let context: MonitorContext | undefined;
      try {
        return await this.requests.track(async () => {
          context = await this.#context.promise;
          if (!context) throw new Halt();
          return work(context, request);
        });
      } catch (error) {
        if (programMayCatch && !(error instanceof Halt)) throw error;
        context?.run.reporter.abort(error);
        // An answer now would crash the program, and steps in flight may still need its hooks and dynamic providers.
        // A hook's own invoke cannot wait, since its step waits for it.
        if (!programMayCatch || !context?.run.hooks.active) await this.#closed.promise;
        throw new RpcError(RpcCode.unavailable, "The resource monitor has shut down.");
      }
    };
  }
}
