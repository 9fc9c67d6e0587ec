// Where a resource's object is, once the settings that it was made with have changed.
import { urnName, type Urn } from "@purlin/protocol/urn";
import { revealSecrets, someValue, type PropertyMap } from "@purlin/protocol/values";

/**
 * - `here`: today's settings reach it.
 * - `left-behind`: a read finds it under its own settings, and not under today's.
 * - `unsure`: a setting that names a place has changed, and it cannot be read or is found in both places.
 */
export type Whereabouts = "here" | "left-behind" | "unsure";

/** Whether a replacement may get the same ID. Where that hides which object is which, the old one has to go first. */
export function mayRepeatId(id: string, urn: string, inputs: PropertyMap): boolean {
  const isPartOfId = (value: unknown): boolean => typeof value === "string" && value !== "" && id.includes(value);
  return isPartOfId(urnName(urn as Urn)) || someValue(revealSecrets(inputs), isPartOfId);
}
