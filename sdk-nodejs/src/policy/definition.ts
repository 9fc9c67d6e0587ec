// Checks a pack as its author wrote it, and describes it to the engine.
import type { AnalyzerInfoInit, PolicyConfigInit, PolicyInfoInit } from "@purlin/protocol/messages";
import type { PropertyMap } from "@purlin/protocol/values";
import { didYouMean } from "@purlin/support";
import { RunError } from "../errors.js";
import { checkLevel } from "./levels.js";
import type * as types from "./types.js";

export type AnyPolicy = types.ResourceValidationPolicy & Partial<types.StackValidationPolicy>;

export interface PackDefinition extends types.PolicyPackArgs {
  readonly name: string;
  readonly version: string;
  readonly policies: AnyPolicy[];
  readonly initialConfig?: types.PolicyPackConfig;
}

/** A pack is not type-checked, and a slip in one of these would leave a policy advisory, or out. */
const GUARDED_KEYS = ["enforcementLevel", "validateResource", "remediateResource", "validateStack"];

function refuseSlips(given: object, meant: readonly string[], owner: string): void {
  const unset = meant.filter((key) => !(key in given));
  for (const key of Object.keys(given).filter((candidate) => !meant.includes(candidate))) {
    const guess = didYouMean(key, unset);
    if (guess) throw new RunError(`"${key}" means nothing in ${owner}. ${guess}`);
  }
}

function checkPolicy(policy: AnyPolicy, taken: Set<string>): void {
  const { name, configSchema, validateResource, remediateResource, validateStack } = policy ?? {};
  if (!name) throw new RunError("Every policy needs a name.");
  if (name === "all") throw new RunError('A policy cannot be named "all": in config that stands for every policy.');
  if (taken.has(name)) throw new RunError(`Two policies are named "${name}".`);
  taken.add(name);
  checkLevel(policy.enforcementLevel, `the policy "${name}"`);
  const checks = [validateResource, remediateResource, validateStack].flat().filter((check) => check !== undefined);
  if (checks.length === 0 || checks.some((check) => typeof check !== "function")) {
    throw new RunError(
      `The policy "${name}" needs a function as validateResource, remediateResource or validateStack.`,
    );
  }
  refuseSlips(policy, GUARDED_KEYS, `the policy "${name}"`);
  if (configSchema?.properties?.["enforcementLevel"] || configSchema?.required?.includes("enforcementLevel")) {
    throw new RunError(`The policy "${name}" cannot have a setting named "enforcementLevel".`);
  }
}

export function checkDefinition(pack: PackDefinition): void {
  if (!/^[\w.-]{1,100}$/.test(pack.name ?? "")) {
    throw new RunError(`"${pack.name}" cannot name a policy pack. Use up to 100 letters, digits, "-", "_" and ".".`);
  }
  if (!Array.isArray(pack.policies)) throw new RunError(`The policy pack "${pack.name}" needs a list of policies.`);
  refuseSlips(pack, ["enforcementLevel"], `the policy pack "${pack.name}"`);
  checkLevel(pack.enforcementLevel, `the policy pack "${pack.name}"`);
  const taken = new Set<string>();
  for (const policy of pack.policies) checkPolicy(policy, taken);
  refuseSlips(pack.initialConfig ?? {}, ["all", ...taken], "the pack's own config");
  for (const [name, entry] of Object.entries(pack.initialConfig ?? {})) {
    if (typeof entry !== "string") refuseSlips(entry, ["enforcementLevel"], `"${name}" in the pack's own config`);
    checkLevel(typeof entry === "string" ? entry : entry.enforcementLevel, `"${name}" in the pack's own config`);
  }
}

export function declaredLevel(pack: PackDefinition, policy: AnyPolicy): types.EnforcementLevel {
  return policy.enforcementLevel ?? pack.enforcementLevel ?? "advisory";
}

function policyInfo(pack: PackDefinition, policy: AnyPolicy): PolicyInfoInit {
  const { name, displayName, description, severity, framework, tags, remediationSteps, url, configSchema } = policy;
  return {
    name,
    displayName,
    description,
    severity,
    framework,
    tags,
    remediationSteps,
    url,
    enforcementLevel: declaredLevel(pack, policy),
    policyType: policy.validateStack ? "stack" : "resource",
    configSchema: configSchema && (JSON.parse(JSON.stringify(configSchema)) as PolicyInfoInit["configSchema"]),
  };
}

/** The protocol cannot leave a level out, so each entry gets the one that it would have had. */
export function configEntries(pack: PackDefinition, config: types.PolicyPackConfig): Record<string, PolicyConfigInit> {
  const entryFor = (name: string): { enforcementLevel?: types.EnforcementLevel } => {
    const entry = Object.hasOwn(config, name) ? config[name] : undefined;
    return typeof entry === "string" ? { enforcementLevel: entry } : (entry ?? {});
  };
  const entries = pack.policies.map((policy) => {
    const { enforcementLevel, ...properties } = entryFor(policy.name);
    const level = enforcementLevel ?? entryFor("all").enforcementLevel ?? declaredLevel(pack, policy);
    return [
      policy.name,
      { enforcementLevel: level, properties: JSON.parse(JSON.stringify(properties)) as PropertyMap },
    ];
  });
  return Object.fromEntries(entries);
}

export function packInfo(pack: PackDefinition): AnalyzerInfoInit {
  const { name, version, displayName, description, readme, provider, tags, repository } = pack;
  return {
    name,
    version,
    displayName,
    description,
    readme,
    provider,
    tags,
    repository,
    supportsConfig: true,
    policies: pack.policies.map((policy) => policyInfo(pack, policy)),
    initialConfig: pack.initialConfig && configEntries(pack, pack.initialConfig),
  };
}
