import { descriptionOf } from "../description/index.js";
import { quote, type Path } from "../diagnostics.js";
import type { EnumType, EnumValue, ObjectType } from "../model.js";
import type { ComplexTypeSpec, EnumTypeSpec, ObjectTypeSpec } from "../spec.js";
import type { Binding, Draft, Report } from "./context.js";
import { bindMember } from "./member.js";
import { fitsPrimitive } from "./properties.js";
import type { TokenParts } from "./tokens.js";
import { asPrimitive, PRIMITIVES } from "./types.js";

function bindEnumValues(token: string, spec: EnumTypeSpec, at: Path, report: Report): EnumValue[] {
  const primitive = asPrimitive(spec.type);
  const names = new Set<string>();
  return spec.enum.map(({ name, value, description, deprecationMessage }, index) => {
    if (value === undefined) {
      const message = `A member of the enum ${quote(token)} has no "value".`;
      report("schema/missing-key", at.to(index), message, 'Write it as {"name": "Small", "value": "small"}.');
    } else if (primitive && !fitsPrimitive(value, primitive)) {
      const member = name ? `member ${quote(name)} with the value` : "value";
      const message = `The ${primitive} enum ${quote(token)} has the ${member} ${quote(value)}.`;
      report(
        "schema/invalid-value",
        at.to(index).to("value"),
        message,
        `Give every member a value of type ${primitive}.`,
      );
    }
    if (name && names.has(name)) {
      const message = `Two members of the enum ${quote(token)} are named ${quote(name)}.`;
      report("schema/name-clash", at.to(index).to("name"), message, "Rename one. Until then the SDK adds a suffix.");
    }
    if (name) names.add(name);
    return {
      name: name || undefined,
      value,
      description: descriptionOf(description),
      deprecation: descriptionOf(deprecationMessage),
    };
  });
}

function bindEnum(parts: TokenParts, spec: EnumTypeSpec, at: Path, report: Report): EnumType {
  const { token } = parts;
  const primitive = asPrimitive(spec.type);
  if (!primitive) {
    const message = `The enum ${quote(token)} has ${spec.type ? `the type ${quote(spec.type)}` : "no type"}.`;
    report("schema/invalid-type", at.to("type"), message, `Give it one of ${PRIMITIVES.join(", ")}.`);
  }
  if (spec.enum.length === 0) {
    report("schema/invalid-type", at.to("enum"), `The enum ${quote(token)} has no values.`, "List at least one.");
  }
  return {
    kind: "enum",
    ...bindMember(parts, spec),
    primitive: primitive ?? "string",
    values: bindEnumValues(token, spec, at.to("enum"), report),
  };
}

function isEnum(spec: ComplexTypeSpec): spec is EnumTypeSpec {
  const { type, enum: values } = spec as { type?: string; enum?: unknown[] };
  return values !== undefined && (type !== "object" || values.length > 0);
}

function declareObject(parts: TokenParts, spec: ObjectTypeSpec, at: Path, report: Report): Draft<ObjectType> {
  if (spec.type !== "object") {
    const message = `The type ${quote(parts.token)} is neither an object nor an enum.`;
    report("schema/invalid-type", at, message, 'Give it "type": "object", or a primitive "type" and an "enum" list.');
  }
  const { requiredInputs, requiredOutputs } = spec.language?.nodejs ?? {};
  return {
    kind: "object",
    ...bindMember(parts, spec),
    properties: [],
    requiredInputs: requiredInputs && new Set(requiredInputs),
    requiredOutputs: requiredOutputs && new Set(requiredOutputs),
  };
}

/** An enum is complete at once. An object gets its properties when all members are declared. */
export function declareType({ report, types }: Binding, parts: TokenParts, spec: ComplexTypeSpec, at: Path): void {
  types.set(parts.token, isEnum(spec) ? bindEnum(parts, spec, at, report) : declareObject(parts, spec, at, report));
}
