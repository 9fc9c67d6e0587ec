// A pack's settings: the defaults of its schemas, then its own config, then the user's.
import { readFileSync } from "node:fs";
import { SettingsFile } from "@purlin/project";
import type { AnalyzerInfo, EnforcementLevel, PolicyConfig, PolicyInfo } from "@purlin/protocol/messages";
import { getProperty, isMap, type PropertyMap } from "@purlin/protocol/values";
import { ENFORCEMENT_LEVELS } from "@purlin/protocol/policy-levels";
import { closest, didYouMean, type SourceLocation } from "@purlin/support";
import type { ErrorObject } from "ajv";
import { UserError } from "./error-codes.js";

const CODE = "policy/invalid-config";

export interface ConfigSource {
  readonly value: Readonly<Record<string, unknown>>;
  locate(path: readonly string[]): SourceLocation | undefined;
}

interface Override {
  readonly enforcementLevel?: EnforcementLevel;
  readonly properties?: PropertyMap;
}

type Overrides = ReadonlyMap<string, Override>;

/** It is likelier a file that was never filled, or a variable that is not set, than a wish for the defaults. */
export function emptyConfig(what: string, at?: SourceLocation): UserError {
  return new UserError(`${what} is empty.`, { code: CODE, at, fix: "For a pack's own levels and settings, write {}." });
}

function hasBraces(path: string): boolean {
  return /^[^#\n]*\{/m.test(readFileSync(path, "utf8"));
}

export function readConfigFile(path: string, at?: SourceLocation): ConfigSource {
  const file = SettingsFile.read(path);
  if (!file.exists) throw new UserError(`The policy config ${path} does not exist.`, { code: "policy/not-found", at });
  if (Object.keys(file.value).length === 0 && !hasBraces(path)) throw emptyConfig(`The policy config ${path}`, at);
  return file;
}

function parseLevel(level: unknown, at: SourceLocation | undefined): EnforcementLevel | undefined {
  if (level === undefined || ENFORCEMENT_LEVELS.includes(level as EnforcementLevel)) return level as EnforcementLevel;
  const guess = typeof level === "string" ? didYouMean(level, ENFORCEMENT_LEVELS) : undefined;
  const fix = guess ?? `Use one of: ${ENFORCEMENT_LEVELS.join(", ")}.`;
  throw new UserError(`${JSON.stringify(level)} is not an enforcement level.`, { code: CODE, at, fix });
}

function parseOverrides(info: AnalyzerInfo, source: ConfigSource): Overrides {
  const names = ["all", ...info.policies.map(({ name }) => name)];
  const entries = Object.entries(source.value).map(([name, entry]): [string, Override] => {
    const at = source.locate([name]);
    if (!names.includes(name)) {
      const fix = didYouMean(name, names) ?? `Its policies are: ${names.slice(1).join(", ")}.`;
      throw new UserError(`The policy pack "${info.name}" has no policy "${name}".`, { code: CODE, at, fix });
    }
    if (!isMap(entry as PropertyMap)) return [name, { enforcementLevel: parseLevel(entry, at) }];
    const { enforcementLevel, ...properties } = entry as PropertyMap;
    const slip = Object.keys(properties).find((key) => closest(key, ["enforcementLevel"]));
    if (slip && enforcementLevel === undefined) {
      const fix = 'Did you mean "enforcementLevel"?';
      throw new UserError(`The policy "${name}" has no setting "${slip}".`, {
        code: CODE,
        at: source.locate([name, slip]),
        fix,
      });
    }
    if (name === "all" && Object.keys(properties).length > 0) {
      throw new UserError('"all" takes only an enforcement level.', { code: CODE, at });
    }
    return [
      name,
      { enforcementLevel: parseLevel(enforcementLevel, source.locate([name, "enforcementLevel"])), properties },
    ];
  });
  return new Map(entries);
}

function schemaDefaults({ configSchema }: PolicyInfo): PropertyMap {
  const defaults = Object.entries(configSchema?.properties ?? {}).map(([key, schema]) => {
    return [key, isMap(schema) ? schema["default"] : undefined] as const;
  });
  return Object.fromEntries(defaults.filter(([, value]) => value !== undefined)) as PropertyMap;
}

function merge(policy: PolicyInfo, layers: readonly Overrides[]): PolicyConfig {
  let { enforcementLevel } = policy;
  let properties = schemaDefaults(policy);
  for (const layer of layers) {
    const own = layer.get(policy.name);
    enforcementLevel = own?.enforcementLevel ?? layer.get("all")?.enforcementLevel ?? enforcementLevel;
    properties = { ...properties, ...own?.properties };
  }
  return { enforcementLevel, properties };
}

function explain({ instancePath, message }: ErrorObject, policy: string): { path: string[]; problem: string } {
  const path = instancePath.split("/").slice(1);
  const subject = path.length > 0 ? `The setting "${path.join(".")}"` : "The config";
  return { path, problem: `${subject} of the policy "${policy}" ${message}.` };
}

async function validate(
  policy: PolicyInfo,
  { properties }: PolicyConfig,
  source: ConfigSource | undefined,
): Promise<void> {
  const schema = policy.configSchema!;
  // A misspelt setting would leave its default in force, unnoticed.
  for (const key of Object.keys(properties)) {
    const fix = getProperty(schema.properties, key) ? undefined : didYouMean(key, Object.keys(schema.properties));
    const at = source?.locate([policy.name, key]);
    if (fix) throw new UserError(`The policy "${policy.name}" has no setting "${key}".`, { code: CODE, at, fix });
  }
  const { Ajv } = await import("ajv");
  const ajv = new Ajv({ strict: false, validateFormats: false });
  if (ajv.validate({ type: "object", ...schema }, properties)) return;
  const { path, problem } = explain(ajv.errors![0]!, policy.name);
  const fix = source ? undefined : "Pass a file with --policy-pack-config.";
  throw new UserError(problem, { code: CODE, at: source?.locate([policy.name, ...path]), fix });
}

export async function resolveConfig(
  info: AnalyzerInfo,
  source: ConfigSource | undefined,
): Promise<Record<string, PolicyConfig>> {
  const layers = [new Map(Object.entries(info.initialConfig)), ...(source ? [parseOverrides(info, source)] : [])];
  const entries: [string, PolicyConfig][] = [];
  for (const policy of info.policies) {
    const config = merge(policy, layers);
    if (policy.configSchema && config.enforcementLevel !== "disabled") await validate(policy, config, source);
    entries.push([policy.name, config]);
  }
  return Object.fromEntries(entries);
}
