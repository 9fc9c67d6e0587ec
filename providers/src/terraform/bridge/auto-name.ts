// A name for a resource whose program gives none.
import { createHash, randomBytes } from "node:crypto";
import type { CheckRequest } from "@purlin/protocol/messages";
import { urnName, type Urn } from "@purlin/protocol/urn";
import { isList, revealSecrets, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { fieldNamed, isAutoNamed, isInput, type Field, type ObjectShape } from "../schema/shapes.js";

const SUFFIX_LENGTH = 7;

/** Pulumi's bridge makes up optional names too. Dropping one that it made would replace the resource. */
function wasMadeUp(name: PropertyValue, logicalName: string): boolean {
  const text = revealSecrets(name);
  if (typeof text !== "string" || !text.startsWith(`${logicalName}-`)) return false;
  return new RegExp(`^[0-9a-f]{${SUFFIX_LENGTH}}$`).test(text.slice(logicalName.length + 1));
}

/** The input that names the object: `name`, or else the only one with a prefix beside it, as `bucket` has `bucket_prefix`. */
function nameFieldOf(shape: ObjectShape): Field | undefined {
  const texts = shape.fields.filter((field) => isInput(field) && field.shape.kind === "string");
  const prefixed = texts.filter((field) => field.computed && prefixFieldOf(shape, field));
  return texts.find(({ name }) => name === "name") ?? (prefixed.length === 1 ? prefixed[0] : undefined);
}

function prefixFieldOf(shape: ObjectShape, { name }: Field): Field | undefined {
  return fieldNamed(shape, `${name}_prefix`);
}

function withRequiredName({ news, olds, autonaming, randomSeed, urn }: CheckRequest): PropertyMap {
  if (olds.name != null) return { ...news, name: olds.name };
  if (autonaming?.mode === "disable") return news;
  if (autonaming?.proposedName) return { ...news, name: autonaming.proposedName };
  const seed = randomSeed.length > 0 ? randomSeed : randomBytes(32);
  const suffix = createHash("sha256").update(seed).digest("hex").slice(0, SUFFIX_LENGTH);
  return { ...news, name: `${urnName(urn as Urn)}-${suffix}` };
}

/** `explain` hears why a name that `pulumi:autonaming` proposes for a new resource is not used. */
export function withAutoName(shape: ObjectShape, request: CheckRequest, explain: (why: string) => void): PropertyMap {
  const { news, olds, oldOutputs = {}, autonaming } = request;
  // To name an object that exists would replace it.
  const isNew = Object.keys({ ...olds, ...oldOutputs }).length === 0;
  const proposed = isNew && autonaming?.mode !== "disable" ? autonaming?.proposedName : undefined;
  const field = nameFieldOf(shape);
  if (!field && proposed) explain("it has no `name` input");
  if (!field || news[field.property] != null) return news;
  if (isAutoNamed(field)) return withRequiredName(request);

  const { property } = field;
  const earlier = olds[property];
  const prefix = prefixFieldOf(shape, field)?.property;
  if (prefix && news[prefix] != null) return news;
  // As Pulumi's bridge does, the inputs note which of them the program did not give.
  const asDefault = (name: PropertyValue): PropertyMap => ({ ...news, [property]: name, __defaults: [property] });
  if (earlier != null && wasMadeUp(earlier, urnName(request.urn as Urn))) return { ...news, [property]: earlier };
  if (earlier != null && isList(olds.__defaults) && olds.__defaults.includes(property)) return asDefault(earlier);
  return proposed ? asDefault(proposed) : news;
}
