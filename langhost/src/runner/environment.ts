import type { ProgramConfig } from "../types.js";
import type { RunRequest } from "./messages.js";

// Linux refuses to start a process with a longer variable, and the program may start some.
export const LONGEST_VARIABLE = 128 * 1024 - 64;

/** The variables from which any copy of the published SDK takes its settings. */
export function runEnvironment(request: RunRequest, projectDir: string): Record<string, string> {
  return {
    PULUMI_NODEJS_ORGANIZATION: request.organization,
    PULUMI_NODEJS_PROJECT: request.project,
    PULUMI_NODEJS_STACK: request.stack,
    PULUMI_NODEJS_ROOT_DIRECTORY: projectDir,
    PULUMI_NODEJS_PARALLEL: String(request.parallel),
    PULUMI_NODEJS_MONITOR: request.monitorAddress,
    PULUMI_NODEJS_ENGINE: request.engineAddress,
    ...(request.dryRun && { PULUMI_NODEJS_DRY_RUN: "true" }),
    PULUMI_CONFIG: JSON.stringify(request.config.values),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.config.secretKeys),
  };
}

/** A program that runs another stack would otherwise hand it its own settings. */
export function clearRunEnvironment(): void {
  for (const name of ["DRY_RUN", "SYNC", "TYPESCRIPT", "TSCONFIG_PATH"]) delete process.env[`PULUMI_NODEJS_${name}`];
}

/** Pulumi's host writes keys in their old form, `namespace:config:name`. */
export function configFromEnvironment(): ProgramConfig {
  const modern = (key: string): string => key.replace(/^([^:]*):config:/, "$1:");
  const values = JSON.parse(process.env.PULUMI_CONFIG || "{}") as Record<string, string>;
  const secretKeys = JSON.parse(process.env.PULUMI_CONFIG_SECRET_KEYS || "[]") as string[];
  return {
    values: Object.fromEntries(Object.entries(values).map(([key, value]) => [modern(key), value])),
    secretKeys: secretKeys.map(modern),
  };
}
