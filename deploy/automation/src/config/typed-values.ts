import { coerceText, type ConfigValue } from "@purlin/project";
import { findDeepNesting, SETTINGS_LIMITS } from "@purlin/support";
import { UserError } from "../error-codes.js";

export const VALUE_TYPES = ["string", "bool", "int", "float"] as const;
/** `json` is for a list or a map. */
export type ValueType = (typeof VALUE_TYPES)[number] | "json";

const EXAMPLES = { bool: "true or false", int: "a 64-bit whole number", float: "a number", json: "JSON" };

function convert(text: string, type: keyof typeof EXAMPLES): ConfigValue | undefined {
  switch (type) {
    case "bool":
      return /^(1|t|true|0|f|false)$/i.test(text) ? /^[1t]/i.test(text) : undefined;
    case "int": {
      const value = /^[-+]?\d{1,30}$/.test(text) ? coerceText(BigInt(text).toString()) : "";
      return typeof value === "string" ? undefined : value;
    }
    case "float": {
      const value = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN;
      return Number.isFinite(value) ? value : undefined;
    }
    case "json":
      try {
        return JSON.parse(text) as ConfigValue;
      } catch {
        return undefined;
      }
  }
}

export function parseTyped(key: string, text: string, type: ValueType): ConfigValue {
  if (type === "string") return text;
  const { depth } = SETTINGS_LIMITS;
  if (type === "json" && findDeepNesting(text, depth) !== undefined) {
    throw new UserError(`The value for ${key} is nested more than ${depth} levels deep.`, { code: "config/invalid" });
  }
  const value = convert(text, type);
  if (value !== undefined) return value;
  throw new UserError(`The value for ${key} must be ${EXAMPLES[type]}.`, { code: "config/wrong-type" });
}

const SECRET_NAME = /pass|pwd|secret|token/i;
const CHARACTER_RUNS = /[A-Z]?[a-z]+|[A-Z]+|\d+/g;
const SAMPLE_LENGTH = 16;
/** Words and dates make a few runs of letters or digits, and random text makes many. */
const RUNS_OF_RANDOM_TEXT = 7;

export function looksLikeSecret(key: string, text: string): boolean {
  const runs = text.slice(0, SAMPLE_LENGTH).match(CHARACTER_RUNS) ?? [];
  return SECRET_NAME.test(key.slice(key.indexOf(":") + 1)) && runs.length >= RUNS_OF_RANDOM_TEXT;
}
