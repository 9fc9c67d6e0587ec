import type { Constant, FieldRules } from "./definitions.js";

export function getEnv(...names: string[]): string | undefined {
  return names.map((name) => process.env[name]).find(Boolean);
}

/** Accepts the spellings of Go's `strconv.ParseBool`, as providers do. */
export function getEnvBoolean(...names: string[]): boolean | undefined {
  const text = getEnv(...names) ?? "";
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
}

export function getEnvNumber(...names: string[]): number | undefined {
  const number = parseFloat(getEnv(...names) ?? "");
  return Number.isNaN(number) ? undefined : number;
}

export function defaultOf(field: FieldRules): Constant | undefined {
  const read = { text: getEnv, boolean: getEnvBoolean, number: getEnvNumber }[field.parse ?? "text"];
  return (field.environment && read(...field.environment)) ?? field.default;
}
