import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { printableLine, printableText } from "../printable.js";
import { excerpt, shownTopLevelKeys, valueLines, type Limits } from "../value-text.js";

export interface ShownProperty {
  readonly name: string;
  readonly text: string;
}

const LIMITS: Limits = { characters: 10_000, linesPerValue: 500, linesPerText: 0 };

/** A text is shown without quotes, so that it can be copied. */
function valueText(value: PropertyValue): string {
  if (typeof value === "string" && value !== "") return printableText(excerpt(value, LIMITS.characters));
  const lines: string[] = [];
  for (const line of valueLines(value, LIMITS)) {
    if (lines.length === LIMITS.linesPerValue) return [...lines, "…"].join("\n");
    lines.push(line);
  }
  return lines.join("\n");
}

export function shownProperties(map: PropertyMap): ShownProperty[] {
  return shownTopLevelKeys(map).map((key) => ({ name: printableLine(key), text: valueText(map[key]!) }));
}
