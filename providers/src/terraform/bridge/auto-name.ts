// A `name` for a resource whose program gives none.
import { createHash, randomBytes } from "node:crypto";
import type { CheckRequest } from "@purlin/protocol/messages";
import { urnName, type Urn } from "@purlin/protocol/urn";
import { revealSecrets, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { fieldNamed, isAutoNamed, isInput, type ObjectShape } from "../schema/shapes.js";

const SUFFIX_LENGTH = 7;

/** Pulumi's bridge makes up optional names too. Dropping one that it made would replace the resource. */
function wasMadeUp(name: PropertyValue, logicalName: string): boolean {
  const text = revealSecrets(name);
  if (typeof text !== "string" || !text.startsWith(`${logicalName}-`)) return false;
  return new RegExp(`^[0-9a-f]{${SUFFIX_LENGTH}}$`).test(text.slice(logicalName.length + 1));
}

export function withAutoName(shape: ObjectShape, request: CheckRequest): PropertyMap {
  const { news, olds, autonaming, randomSeed } = request;
  const field = fieldNamed(shape, "name");
  if (!field || !isInput(field) || news.name != null) return news;
  const logicalName = urnName(request.urn as Urn);
  if (olds.name != null && (isAutoNamed(field) || wasMadeUp(olds.name, logicalName)))
    return { ...news, name: olds.name };
  if (!isAutoNamed(field) || autonaming?.mode === "disable") return news;
  if (autonaming?.proposedName) return { ...news, name: autonaming.proposedName };
  const seed = randomSeed.length > 0 ? randomSeed : randomBytes(32);
  const suffix = createHash("sha256").update(seed).digest("hex").slice(0, SUFFIX_LENGTH);
  return { ...news, name: `${logicalName}-${suffix}` };
}
