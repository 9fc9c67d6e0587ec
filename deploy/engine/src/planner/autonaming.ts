import { createHash } from "node:crypto";
import { isProviderType, packageOfType, urnName } from "@purlin/protocol/urn";
import { getProperty } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { DeploymentOptions } from "../options.js";
import type { Naming } from "../providers/manager.js";

const CONFIG_KEY = "pulumi:autonaming";
const MODES = ["default", "verbatim", "disabled"];
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const DIGITS = "0123456789";
const ALPHABETS: Readonly<Record<string, string>> = {
  hex: `${DIGITS}abcdef`,
  alphanum: LETTERS + DIGITS,
  string: LETTERS,
  num: DIGITS,
};
const RANDOM_PART = /^(hex|alphanum|string|num)\((\d{1,3})\)$/;

interface Rule {
  readonly mode?: string;
  readonly pattern?: string;
  readonly enforce?: boolean;
  readonly providers?: Readonly<Record<string, Rule>>;
  readonly resources?: Readonly<Record<string, Rule>>;
}

export interface NamingChoice extends Naming {
  /** The name has no random part, so the old and the new object cannot exist side by side. */
  readonly deleteBeforeReplace?: true;
}

/** The names that `pulumi:autonaming` proposes to providers. */
export class Autonamer {
  readonly #options: DeploymentOptions;
  readonly #root: Rule;

  constructor(options: DeploymentOptions) {
    this.#options = options;
    const text = options.config.values[CONFIG_KEY];
    this.#root = text === undefined ? {} : checkRule(parseJson(text), CONFIG_KEY, ["providers", "resources"]);
  }

  choose({ type, urn, custom }: ResourceState, seed: Uint8Array): NamingChoice {
    const forPackage = getProperty(this.#root.providers ?? {}, packageOfType(type));
    const rules = [getProperty(forPackage?.resources ?? {}, type), forPackage, this.#root];
    const rule = rules.find((candidate) => candidate?.mode ?? candidate?.pattern);
    if (!rule || rule.mode === "default" || !custom || isProviderType(type)) return { seed };

    const insist = forPackage !== undefined || rule.enforce;
    const name = urnName(urn);
    if (rule.pattern === undefined) {
      const autonaming =
        rule.mode === "verbatim" ? { mode: "enforce" as const, proposedName: name } : { mode: "disable" as const };
      return { seed, autonaming, insist, deleteBeforeReplace: true };
    }
    let isRandom = false;
    const proposedName = rule.pattern.replaceAll(/\$\{([^}]+)\}/g, (whole, expression: string, offset: number) => {
      const random = randomPart(expression, seed, offset);
      isRandom ||= random !== undefined;
      return random ?? this.#fixedPart(expression, name) ?? whole;
    });
    const autonaming = { mode: rule.enforce ? ("enforce" as const) : ("propose" as const), proposedName };
    return { seed, autonaming, insist, deleteBeforeReplace: isRandom ? undefined : true };
  }

  #fixedPart(expression: string, name: string): string | undefined {
    const { organization, project, stack, config } = this.#options;
    if (!expression.startsWith("config.")) return getProperty({ name, organization, project, stack }, expression);
    const key = `${project}:${expression.slice("config.".length)}`;
    const value = config.values[key];
    if (value === undefined) throw badConfig(`has a pattern that uses ${key}, which is not set`);
    if (config.secretKeys.includes(key)) throw badConfig(`has a pattern that would put the secret ${key} in a name`);
    return value;
  }
}

/** Drawn from the seed, so that a saved plan and its update agree. */
function randomPart(expression: string, seed: Uint8Array, offset: number): string | undefined {
  const draw = (alphabet: string, length: number): string => {
    const bytes = createHash("shake256", { outputLength: length }).update(seed).update(String(offset)).digest();
    return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join("");
  };
  if (expression === "uuid") return [8, 4, 4, 4, 12].map(take(draw(ALPHABETS.hex!, 32))).join("-");
  const [, kind, length] = RANDOM_PART.exec(expression) ?? [];
  return kind ? draw(ALPHABETS[kind]!, Number(length)) : undefined;
}

function take(text: string): (length: number) => string {
  let end = 0;
  return (length) => text.slice(end, (end += length));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badConfig("must be a map");
  }
}

function checkRule(value: unknown, path: string, nesting: readonly ("providers" | "resources")[]): Rule {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw badConfig("must be a map", path);
  const rule: Rule = value;
  const [nested, ...deeper] = nesting;
  const stray = Object.keys(rule).find((key) => !["mode", "pattern", "enforce", nested].includes(key));
  if (stray) throw badConfig(`has the unknown key "${stray}"`, path);
  if (rule.mode !== undefined && !MODES.includes(rule.mode))
    throw badConfig(`needs a mode of ${MODES.join(", ")}`, path);
  if (rule.mode !== undefined && rule.pattern !== undefined) throw badConfig("has both a mode and a pattern", path);
  if (rule.pattern !== undefined && typeof rule.pattern !== "string")
    throw badConfig("needs text as its pattern", path);
  if (rule.enforce !== undefined && rule.pattern === undefined) throw badConfig("has `enforce` but no pattern", path);
  for (const [name, inner] of Object.entries((nested && rule[nested]) ?? {})) {
    checkRule(inner, `${path}.${nested}.${name}`, deeper);
  }
  return rule;
}

function badConfig(fault: string, path: string = CONFIG_KEY): UserError {
  return new UserError(`The config value ${path} ${fault}.`, { code: "engine/bad-config" });
}
