import { badFlagValue, type Flag } from "./flags.js";

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h|d)/g;

export function readDuration(text: string, name: string): number {
  const withUnit = /^\d+$/.test(text) ? `${text}s` : text;
  if (withUnit === "" || withUnit.replace(PART, "") !== "") {
    throw badFlagValue(name, text, "Pass a time such as 30s, 5m or 1h30m.");
  }
  return [...withUnit.matchAll(PART)].reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_MS[unit!]!, 0);
}

/** In milliseconds. A bare number is seconds. */
export function durationFlag(help: string): Flag<number | undefined> {
  const read = (uses: readonly string[], name: string): number | undefined => {
    return uses.map((text) => readDuration(text, name)).at(-1);
  };
  return { help, value: "TIME", isSwitch: false, read };
}

export const lockTimeoutFlag = durationFlag("Wait this long, such as 5m, for a stack that is locked");
