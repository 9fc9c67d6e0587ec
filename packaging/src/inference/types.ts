// Turns TypeScript types into the types of a schema.
import type { EnumValueSpec, ObjectTypeSpec, PropertySpec, TypeSpec } from "@purlin/schema";
import { ts, type Node, type Symbol as TsSymbol, type Type } from "./compiler.js";
import { docsOf } from "./docs.js";
import { externalResourceRef } from "./external-resources.js";
import { lastingName } from "./members.js";
import { capitalized, declaredSymbol, NamedTypes } from "./named-types.js";
import { locationOf, type Problems } from "./problems.js";
import { asObjectType } from "./shapes.js";
import { unionTags, type UnionTags } from "./tagged-unions.js";
import { applyTags } from "./tags.js";
import {
  extendsSdkClass,
  isNothing,
  isPublic,
  isUnresolved,
  literalOf,
  ownDeclaration,
  primitiveOf,
  symbolName,
  unionMembers,
  wrappedType,
} from "./type-tests.js";

/** Only components work with Outputs. In their arguments, what is not an `Input` must be a plain value. */
export type Usage = "data" | "componentOutput" | "componentInput";

export interface Site {
  readonly usage: Usage;
  /** Names a type that has no name of its own. */
  readonly name: string;
  /** Where to report a mistake. */
  readonly at: Node;
  readonly depth: number;
}

export type Shape = Required<Pick<ObjectTypeSpec, "properties" | "required">>;

const ANY: TypeSpec = { $ref: "pulumi.json#/Any" };
const DEEPEST = 40;

const ADVICE: Record<string, string> = {
  Date: "Use a string, such as an ISO 8601 time.",
  Map: "Use Record<string, T>.",
  ReadonlyMap: "Use Record<string, T>.",
  Set: "Use an array.",
  ReadonlySet: "Use an array.",
  Buffer: "Use a base64 string.",
  Uint8Array: "Use a base64 string.",
};

export class TypeMapper {
  readonly named: NamedTypes;
  /** The tokens of this package's components, by class. */
  readonly components = new Map<TsSymbol | undefined, string>();
  #wentTooDeep = false;

  constructor(
    packageName: string,
    readonly problems: Problems,
  ) {
    this.named = new NamedTypes(packageName);
  }

  #refuse(type: Type, { at }: Site, fix: string): TypeSpec {
    this.problems.add(locationOf(at), `The type ${type.getText(at)} cannot be expressed in a schema.`, fix);
    return ANY;
  }

  /** The properties of an object type, such as a resource's inputs. */
  shape(type: Type | undefined, site: Site, wanted: (property: TsSymbol) => boolean = () => true): Shape {
    const shape: Shape = { properties: {}, required: [] };
    if (!type || isNothing(type)) return shape;
    const isObject =
      (type.isObject() || type.isIntersection()) && !primitiveOf(type) && !type.isArray() && !type.isTuple();
    if (!isObject || type.getStringIndexType()) {
      const problem = isUnresolved(type) ? "cannot be found" : "is not an object type with named properties";
      this.problems.add(
        locationOf(site.at),
        `The type ${type.getText(site.at)} of ${site.name} ${problem}.`,
        "Declare an interface for it.",
      );
      return shape;
    }
    for (const property of type.getProperties().filter(isPublic).filter(wanted))
      this.#addProperty(shape, property, site);
    return shape;
  }

  #addProperty(shape: Shape, property: TsSymbol, owner: Site): void {
    const name = property.getName();
    const docs = docsOf(property, this.problems);
    const typeName = owner.name + capitalized(lastingName({ name, docs }));
    const site = { ...owner, name: typeName, at: ownDeclaration(property, owner.at) };
    const type = property.getTypeAtLocation(owner.at);
    if (docs.tags.internal !== undefined || unionMembers(type).every(isNothing)) return;
    const mayBeAbsent = (member: Type): boolean =>
      isNothing(member) || unionMembers(wrappedType(member) ?? member).some(isNothing);
    const literal = literalOf(type.getNonNullableType());
    const mapped: PropertySpec =
      literal === undefined ? this.map(type, site) : { type: primitiveOf(type.getNonNullableType()), const: literal };
    shape.properties[name] = applyTags(mapped, docs, this.named.specs, (problem, fix) => {
      this.problems.add(locationOf(site.at), problem, fix);
    });
    if (!property.isOptional() && !unionMembers(type).some(mayBeAbsent)) shape.required.push(name);
  }

  map(type: Type, outer: Site): TypeSpec {
    const site = { ...outer, depth: outer.depth + 1 };
    // A generic type that grows in two of its properties would take for ever to follow to that depth.
    if (this.#wentTooDeep) return ANY;
    this.#wentTooDeep = site.depth > DEEPEST;
    if (this.#wentTooDeep) return this.#refuse(type, site, `It is nested more than ${DEEPEST} levels deep.`);
    if (isUnresolved(type))
      return this.#refuse(type, site, "It cannot be found. Check its import, and install the provider's packages.");
    if (type.isAny() || type.isUnknown()) return ANY;
    const members = unionMembers(type).filter((member) => !isNothing(member));
    const inner = members.map(wrappedType).filter((wrapped) => wrapped !== undefined);
    if (inner.length === 0) {
      const spec = this.#mapMembers(members, type.getNonNullableType(), site);
      return site.usage === "componentInput" ? { ...spec, plain: true } : spec;
    }
    if (site.usage === "data")
      return this.#refuse(type, site, "Only components work with Inputs, Outputs and promises. Use the plain type.");
    const direct = members.filter((member) => !wrappedType(member));
    const all = new Set([...inner.flatMap(unionMembers), ...direct].filter((member) => !isNothing(member)));
    // The type inside the wrapper still has its name, which the members of `Input<T>` have lost.
    const whole = inner.find(
      (candidate) => unionMembers(candidate).filter((member) => !isNothing(member)).length === all.size,
    );
    const { plain: _, ...spec } = whole ? this.map(whole, site) : this.#mapMembers([...all], type, site);
    return spec;
  }

  /** A member with no name of its own is named after its tag, which lasts when members are added or moved. */
  #mapTagged(members: readonly Type[], { property, values }: UnionTags, site: Site): TypeSpec {
    const oneOf = members.map((member, index) => {
      return this.#mapSingle(member, { ...site, name: site.name + capitalized(values[index]!) });
    });
    const mapping = Object.fromEntries(oneOf.map(({ $ref = "" }, index) => [values[index]!, $ref]));
    return { oneOf, discriminator: { propertyName: property, mapping } };
  }

  #mapMembers(members: readonly Type[], whole: Type, site: Site): TypeSpec {
    const tags = unionTags(members, site.at);
    if (tags) return this.#mapTagged(members, tags, site);
    const choices = members
      .filter((member) => literalOf(member) === undefined)
      .map((member) => this.#mapSingle(member, site));
    for (const primitive of ["string", "number"] as const) {
      const literals = members.filter((member) => typeof literalOf(member) === primitive);
      if (literals.length === 0 || choices.some((choice) => choice.type === primitive)) continue;
      choices.push(this.#mapEnum(primitive, literals, literals.length === members.length ? whole : undefined, site));
    }
    const distinct = [...new Map(choices.map((choice) => [JSON.stringify(choice), choice])).values()];
    return distinct.length > 1 ? { oneOf: distinct } : (distinct[0] ?? ANY);
  }

  #mapEnum(primitive: "string" | "number", literals: readonly Type[], whole: Type | undefined, site: Site): TypeSpec {
    const symbol = whole && declaredSymbol(whole);
    const members = literals.map((literal): EnumValueSpec => {
      const member = literal.isEnumLiteral() ? literal.getSymbol() : undefined;
      const { description, deprecationMessage } = docsOf(member, this.problems);
      return { name: member?.getName(), value: literalOf(literal)!, description, deprecationMessage };
    });
    // The compiler orders literals by when it first met them, which an unrelated edit can change.
    if (!literals[0]?.isEnumLiteral()) members.sort((left, right) => (left.value < right.value ? -1 : 1));
    const type =
      primitive === "number" && members.every(({ value }) => Number.isInteger(value)) ? "integer" : primitive;
    const identity = symbol?.compilerSymbol ?? site.at.compilerNode;
    return this.named.refer(
      identity,
      members.map(({ value }) => value).join(" "),
      symbol?.getName() ?? site.name,
      () => {
        return { type, description: docsOf(symbol, this.problems).description, enum: members };
      },
    );
  }

  #mapResource(type: Type, site: Site): TypeSpec {
    if (site.usage === "data")
      return this.#refuse(type, site, "Only components work with resources. Use the resource's ID.");
    const own = this.components.get(type.getSymbol());
    const $ref = own ? `#/resources/${own.replaceAll("/", "%2F")}` : externalResourceRef(type);
    return $ref
      ? { $ref }
      : this.#refuse(
          type,
          site,
          "It is not a resource of an installed provider package. Use its outputs, or make the field private.",
        );
  }

  #mapSingle(type: Type, site: Site): TypeSpec {
    const primitive = primitiveOf(type);
    if (primitive) return { type: primitive };
    if (type.isTuple()) return this.#refuse(type, site, "Use an array or an object.");
    if (type.isArray() || type.isReadonlyArray())
      return { type: "array", items: this.map(type.getTypeArguments()[0]!, site) };
    if (type.getFlags() & ts.TypeFlags.NonPrimitive) return { type: "object", additionalProperties: ANY };
    if (extendsSdkClass(type, "Asset")) return { $ref: "pulumi.json#/Asset" };
    if (extendsSdkClass(type, "Archive")) return { $ref: "pulumi.json#/Archive" };
    if (extendsSdkClass(type, "Resource")) return this.#mapResource(type, site);
    const hasMethods = type.getProperties().some((property) => property.hasFlags(ts.SymbolFlags.Method));
    const isCallable = type.getCallSignatures().length + type.getConstructSignatures().length > 0;
    if (!(type.isObject() || type.isIntersection()) || hasMethods || isCallable) {
      const general = "Use strings, numbers, booleans, arrays, records and objects without methods.";
      return this.#refuse(type, site, ADVICE[symbolName(type) ?? ""] ?? general);
    }
    const memberType = type.getStringIndexType() ?? type.getNumberIndexType();
    if (memberType && type.getProperties().length > 0)
      return this.#refuse(type, site, "Use named properties or an index signature, not both.");
    return memberType
      ? { type: "object", additionalProperties: this.map(memberType, site) }
      : this.#mapObject(type, site);
  }

  #mapObject(type: Type, site: Site): TypeSpec {
    const symbol = declaredSymbol(type);
    const typeArguments = [...type.getAliasTypeArguments(), ...type.getTypeArguments()];
    const argumentNames = typeArguments.map(
      (argument) => declaredSymbol(argument)?.getName() ?? primitiveOf(argument) ?? "",
    );
    const name = symbol ? capitalized([symbol.getName(), ...argumentNames].join(" ")) : site.name;
    return this.named.refer(type.compilerType, site.usage === "componentInput" ? "input" : "output", name, () => {
      const { description } = docsOf(symbol, this.problems);
      return { type: "object", description, ...asObjectType(this.shape(type, { ...site, name })) };
    });
  }
}
