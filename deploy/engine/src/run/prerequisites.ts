import type { Snapshot } from "@purlin/state/snapshot";
import { isUserError, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { DefaultPlugin, DeploymentOptions } from "../options.js";
import type { PolicyGate } from "../policy-gate.js";
import { policyError } from "../steps/policies.js";
import type { Reporter } from "./reporter.js";

/** What the caller is still working on when the run starts. A failure stops the run, and none of these rejects. */
export interface Prerequisites {
  readonly snapshot: Promise<Snapshot | undefined>;
  readonly defaultPlugins: Promise<readonly DefaultPlugin[] | undefined>;
  /** Resolves with whether changes may be made. */
  readonly ready: Promise<boolean>;
}

export function awaitPrerequisites(options: DeploymentOptions, reporter: Reporter): Prerequisites {
  const stop = (cause: unknown): undefined => {
    reporter.abort(isUserError(cause) ? cause : new UserError(messageOf(cause), { code: "engine/not-ready", cause }));
    return undefined;
  };
  return {
    snapshot: Promise.resolve(options.snapshot).catch(stop),
    defaultPlugins: Promise.resolve(options.defaultPlugins).catch(stop),
    ready: Promise.resolve(options.ready).then(
      () => true,
      (cause: unknown) => stop(cause) ?? false,
    ),
  };
}

export function startPolicies(
  options: DeploymentOptions,
  reporter: Reporter,
  address: string,
): Promise<PolicyGate> | undefined {
  const launch = options.policies;
  if (!launch) return undefined;
  const start = async (): Promise<PolicyGate> => {
    try {
      return await launch({ address, onOutput: reporter.outputSink("policy") });
    } catch (cause) {
      throw policyError(cause);
    }
  };
  const gate = start();
  gate.catch((error: unknown) => reporter.abort(error));
  return gate;
}
