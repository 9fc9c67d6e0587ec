import type { Environment } from "@purlin/plugins";
import type { DeploymentOptions } from "../options.js";
import { isDynamicPackage } from "./settings.js";

/** Linux starts no process that has a variable of 128 KiB. */
const MOST_CONFIG_BYTES = 120_000;

/** The variables that Pulumi sets for a provider's process. */
export function pluginVariables(pluginName: string, { project, config }: DeploymentOptions): Environment {
  if (isDynamicPackage(pluginName)) {
    return { PULUMI_PROJECT: project, PULUMI_NODEJS_PROJECT: project, PULUMI_CONFIG: JSON.stringify(config.values) };
  }
  const prefix = `${pluginName}:`;
  const own = Object.entries(config.values).filter(([key]) => key.startsWith(prefix));
  const text = JSON.stringify(Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value])));
  return { PULUMI_PROJECT: project, PULUMI_CONFIG: Buffer.byteLength(text) <= MOST_CONFIG_BYTES ? text : "{}" };
}
