// `config.require` and `requireObject` give a secret as plain values, which a closure can capture with no mark.
import { getConfig } from "../runtime/config.js";
import { secretKeys } from "./captured-config.js";

/** A shorter text is too often a part of another by chance. */
const SHORTEST_PART = 6;

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function membersOf(setting: string): string[] {
  try {
    return textsIn(JSON.parse(setting));
  } catch {
    return [];
  }
}

/** Gives a test of whether a captured value is a secret setting or a member of one, or has one inside it. */
export function secretFinder(): (value: unknown) => boolean {
  const settings = secretKeys().map((key) => getConfig(key) ?? "");
  const texts = [...settings, ...settings.flatMap(membersOf)].filter(Boolean);
  return (value) => {
    if (typeof value === "number") return String(value).length >= SHORTEST_PART && texts.includes(String(value));
    if (typeof value !== "string") return false;
    return texts.some((text) => (text.length < SHORTEST_PART ? value === text : value.includes(text)));
  };
}
