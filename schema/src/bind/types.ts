import { didYouMean } from "@purlin/support";
import { quote, type Path } from "../diagnostics.js";
import type { Discriminator, ObjectType, Type, TypeShape } from "../model.js";
import type { PrimitiveName, TypeSpec } from "../spec.js";
import type { Binding } from "./context.js";
import { bindReference, parseReference } from "./references.js";

export const PRIMITIVES: readonly PrimitiveName[] = ["string", "integer", "number", "boolean"];
const PRIMITIVE_TYPES = new Map<string | undefined, Type>(PRIMITIVES.map((kind) => [kind, { plain: false, kind }]));
const KINDS = [...PRIMITIVES, "array", "object"];
const OTHER_SPELLINGS = new Map([
  ["int", "integer"],
  ["bool", "boolean"],
  ["float", "number"],
  ["list", "array"],
  ["map", "object"],
]);

/** Stands in for a type whose mistake has been reported. Like any dangling type, it accepts every value. */
const BROKEN: TypeShape = { kind: "dangling", token: "", primitive: undefined };

export function asPrimitive(name: string | undefined): PrimitiveName | undefined {
  return PRIMITIVE_TYPES.has(name) ? (name as PrimitiveName) : undefined;
}

function bindDiscriminator(binding: Binding, spec: TypeSpec, at: Path): Discriminator | undefined {
  if (!spec.discriminator) return undefined;
  const { propertyName, mapping: refs = {} } = spec.discriminator;
  if (!propertyName) {
    const fix = "Name the property that tells the members of the union apart.";
    binding.report("schema/missing-key", at, 'The discriminator has no "propertyName".', fix);
    return undefined;
  }
  const mapping = new Map<string, ObjectType>();
  for (const [value, ref] of Object.entries(refs)) {
    const address = parseReference(ref, binding.spec.name);
    if (address && address.package !== binding.spec.name) continue;
    const target = binding.types.get(address?.token ?? ref);
    if (target?.kind === "object") {
      mapping.set(value, target);
    } else {
      const message = `The discriminator maps ${quote(value)} to ${quote(ref)}, which is not an object type.`;
      binding.report("schema/suspect-value", at.to("mapping").to(value), message, "Refer to a member of the union.");
    }
  }
  return { property: propertyName, mapping };
}

function bindUnion(binding: Binding, spec: TypeSpec, label: string, at: Path): TypeShape {
  const specs = spec.oneOf ?? [];
  if (specs.length < 2) {
    const message = `The "oneOf" of ${quote(label)} lists fewer than two types.`;
    binding.report("schema/invalid-type", at.to("oneOf"), message, "Add a type, or write the one type in its place.");
  }
  const fallback = asPrimitive(spec.type);
  if (spec.type && !fallback) {
    const message = `The "type" beside the "oneOf" of ${quote(label)} is ${quote(spec.type)}, which is not primitive.`;
    binding.report("schema/invalid-type", at.to("type"), message, 'Remove "type".');
  }
  const members = specs.map((member, index) => bindType(binding, member, label, at.to("oneOf").to(index)));
  return { kind: "union", members, fallback, discriminator: bindDiscriminator(binding, spec, at.to("discriminator")) };
}

function reportUnknownKind(binding: Binding, name: string | undefined, label: string, at: Path): TypeShape {
  if (!name) {
    binding.report("schema/invalid-type", at, `${quote(label)} has no type.`, 'Give it "type", "$ref" or "oneOf".');
    return BROKEN;
  }
  const guess = didYouMean(OTHER_SPELLINGS.get(name) ?? name, KINDS);
  const fix = guess ?? `Use one of ${KINDS.join(", ")}, or "$ref": "pulumi.json#/Any" for any value.`;
  binding.report("schema/invalid-type", at.to("type"), `${quote(label)} has the unknown type ${quote(name)}.`, fix);
  return BROKEN;
}

function bindShape(binding: Binding, spec: TypeSpec, label: string, at: Path): TypeShape {
  const primitive = asPrimitive(spec.type);
  if (spec.$ref) return bindReference(binding, spec.$ref, primitive, at.to("$ref"));
  if (spec.oneOf) return bindUnion(binding, spec, label, at);
  if (primitive) return { kind: primitive };
  if (spec.type === "object") {
    const values = spec.additionalProperties ?? { type: "string" };
    return { kind: "map", element: bindType(binding, values, label, at.to("additionalProperties")) };
  }
  if (spec.type !== "array") return reportUnknownKind(binding, spec.type, label, at);
  if (spec.items) return { kind: "array", element: bindType(binding, spec.items, label, at.to("items")) };
  const fix = 'Give the type of its elements, such as "items": {"type": "string"}.';
  binding.report("schema/invalid-type", at, `The array ${quote(label)} has no "items".`, fix);
  return BROKEN;
}

function strayKey(spec: TypeSpec, { kind }: TypeShape): string | undefined {
  if (spec.items && kind !== "array") return "items";
  if (spec.additionalProperties && kind !== "map") return "additionalProperties";
  return spec.oneOf?.length && kind !== "union" ? "oneOf" : undefined;
}

function bindAfresh(binding: Binding, spec: TypeSpec, label: string, at: Path): Type {
  const shape = bindShape(binding, spec, label, at);
  const stray = shape !== BROKEN && strayKey(spec, shape);
  if (stray) {
    const message = `"${stray}" does not go with the rest of the type of ${quote(label)}.`;
    const fix =
      '"items" needs "type": "array", "additionalProperties" needs "type": "object", and "$ref" stands alone.';
    binding.report("schema/invalid-type", at.to(stray), message, fix);
  }
  return { plain: spec.plain === true, ...shape };
}

/** `label` names the property in messages. Most types are a bare primitive or `$ref`, and those are bound once. */
export function bindType(binding: Binding, spec: TypeSpec, label: string, at: Path): Type {
  const isBare = !spec.plain && !spec.oneOf && !spec.items && !spec.additionalProperties;
  if (!isBare) return bindAfresh(binding, spec, label, at);
  if (!spec.$ref) return PRIMITIVE_TYPES.get(spec.type) ?? bindAfresh(binding, spec, label, at);
  const known = binding.typesByRef.get(spec.$ref);
  if (known) return known;
  const type = bindAfresh(binding, spec, label, at);
  // A dangling one is reported at each use, and a foreign one keeps the `type` beside it.
  if (type.kind !== "dangling" && type.kind !== "foreign") binding.typesByRef.set(spec.$ref, type);
  return type;
}
