// What an engine can do, where `Scope.supports` cannot ask. An engine ignores a field that it does not know.
import type { MonitorFeature } from "@purlin/protocol/messages";
import { RunError } from "../errors.js";
import type { Scope } from "./scope.js";

const LISTED = Symbol.for("purlin.listedFeatures.v1");
const GRPC_UNIMPLEMENTED = 12;

export function isUnimplemented(error: unknown): boolean {
  return (error as { code?: number } | undefined)?.code === GRPC_UNIMPLEMENTED;
}

export function unsupported(what: string): RunError {
  return new RunError(`This engine does not support ${what}. Use the newest Purlin or Pulumi CLI.`);
}

async function askForFeatures(scope: Scope): Promise<readonly MonitorFeature[]> {
  try {
    return (await scope.callMonitor((monitor) => monitor.getDeploymentInfo({}))).supportedFeatures;
  } catch (error) {
    if (isUnimplemented(error)) return [];
    throw error;
  }
}

async function lists(scope: Scope, feature: MonitorFeature): Promise<boolean> {
  return (await scope.local(LISTED, () => askForFeatures(scope))).includes(feature);
}

export async function requireStateMigrations(scope: Scope): Promise<void> {
  if (!(await lists(scope, "stateMigrations"))) throw unsupported('the option "stateMigrations"');
}

/** The first releases of Pulumi with what has no feature of its own. */
const FIRST_RELEASES = { envVarMappings: "3.220.0", extensions: "3.251.0" };

export async function requireRelease(scope: Scope, need: keyof typeof FIRST_RELEASES, usedFor: string): Promise<void> {
  // This came after all of them, and is listed by builds that have no version too.
  if (await lists(scope, "invokeDependsOn")) return;
  try {
    await (await scope.engine())?.requirePulumiVersion({ pulumiVersionRange: `>=${FIRST_RELEASES[need]}` });
  } catch {
    throw unsupported(`${usedFor}, which came with Pulumi ${FIRST_RELEASES[need]}`);
  }
}
