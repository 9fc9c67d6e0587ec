// What a saved provider's settings would be today, told without running the program.
import { packageOfType } from "@purlin/protocol/urn";
import { getProperty, isList, isMap, revealSecrets, rewriteMap } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { namesConnection } from "@purlin/support/setting-names";
import type { DeploymentOptions } from "../options.js";
import { isCredential, plainValue } from "./credentials.js";
import { isDefaultProvider, packageConfig } from "./defaults.js";
import { BUILT_IN_PACKAGE, configOf, isDynamicPackage } from "./settings.js";

type Values = DeploymentOptions["config"]["values"];

export async function currentSettings(state: ResourceState, options: DeploymentOptions): Promise<PropertyMap> {
  const name = packageOfType(state.type);
  // A dynamic provider reads today's config itself.
  if (name === BUILT_IN_PACKAGE || isDynamicPackage(name)) return {};
  if (isDefaultProvider(state)) return packageConfig(name, options.config);

  // The program chose these. One that was the value of a config key is taken to follow that key.
  const saved = configOf(state.inputs);
  const today = textsByPath(options.config.values);
  const inUse = new Set(today.values());
  const isCurrent = (value: PropertyValue): boolean => inUse.has(revealSecrets(value) as string);
  const mayLogIn = (key: string, value: PropertyValue): boolean => isCredential(key, value) || namesConnection(key);
  const mayBeStale = Object.entries(saved).some(([key, value]) => mayLogIn(key, value) && !isCurrent(value));
  if (!mayBeStale || today.size === 0) return saved;

  const successors = successorsOf((await options.formerConfigs?.()) ?? [], today);
  return rewriteMap(saved, (value) => {
    const [successor, ...rivals] = typeof value === "string" && !inUse.has(value) ? (successors.get(value) ?? []) : [];
    return successor !== undefined && rivals.length === 0 ? successor : value;
  });
}

/** Each former text, with the texts that stand in its places today. */
function successorsOf(formerConfigs: readonly Values[], today: ReadonlyMap<string, string>): Map<string, Set<string>> {
  const successors = new Map<string, Set<string>>();
  for (const [path, text] of formerConfigs.flatMap((values) => [...textsByPath(values)])) {
    const successor = today.get(path);
    if (successor !== undefined) successors.set(text, (successors.get(text) ?? new Set<string>()).add(successor));
  }
  return successors;
}

/** Every config value, and every text inside one. */
function textsByPath(values: Values): Map<string, string> {
  const texts = new Map<string, string>();
  const collect = (value: PropertyValue, path: string): void => {
    if (typeof value === "string") texts.set(path, value);
    if (!isMap(value) && !isList(value)) return;
    for (const [key, member] of Object.entries(value)) collect(member, `${path} ${key}`);
  };
  for (const key of Object.keys(values)) {
    collect(plainValue(getProperty(values, key)), key);
    texts.set(key, getProperty(values, key)!);
  }
  return texts;
}
