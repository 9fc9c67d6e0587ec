// A property as a row of a table. runtime/_runtime/fields.py says what each column means.
import { leavesOf, type ObjectType, type Property, type Type } from "@purlin/schema";
import { hasDefault } from "../../analysis/defaults.js";
import { objectOf, ObjectSearch } from "../../analysis/object-search.js";
import { isString } from "../../analysis/provider-settings.js";
import { replacementHolders } from "../../analysis/replace-paths.js";
import { markedHolders } from "../../analysis/secret-paths.js";
import { isNestedSecret, isUnresolved, secretHolders } from "../../analysis/secrets.js";
import type { Form } from "../../analysis/type-uses.js";
import type { Field } from "../layout/fields.js";
import type { PackageLayout } from "../layout/index.js";
import { within } from "../layout/modules.js";
import { BUILTINS, primitiveOf, settingType, unionOutput } from "../layout/primitives.js";
import { referenceTo, type Reference } from "../layout/references.js";
import { proseOf, scalar } from "../syntax.js";
import { flag, keywordArguments, optionalScalar, textList, type Keywords } from "./file.js";

function classPath({ package: other = "", file, name }: Reference): string {
  return scalar(`${other}.${within(file, name)}`);
}

function container({ kind }: Type, item: string): string {
  return kind === "array" ? `[${item}]` : `{str: ${item}}`;
}

function hasUnionOfObjects(type: Type): boolean {
  if (type.kind === "array" || type.kind === "map") return hasUnionOfObjects(type.element);
  return type.kind === "union" && leavesOf(type).some((leaf) => objectOf(leaf) || isUnresolved(leaf));
}

function row({ name, parameter, property }: Field, type: string | undefined, ...rules: Keywords[]): string {
  let text = `_runtime.Field("${name}", ${scalar(property.name)}${type ? `, ${type}` : ""}`;
  for (const keywords of rules) for (const argument of keywordArguments(keywords)) text += `, ${argument}`;
  return parameter === name ? `${text})` : `${text}, alias="${parameter}")`;
}

function defaultRules(property: Property): Keywords {
  if (!hasDefault(property)) return {};
  const parse = BUILTINS[primitiveOf(property.type) ?? "string"];
  const environment = textList(property.environment);
  return {
    default: optionalScalar(property.default),
    environment,
    parse: environment && parse !== "str" ? parse : undefined,
  };
}

function deprecationOf({ deprecation }: Property): string | undefined {
  return deprecation && scalar(proseOf(deprecation));
}

/** What a class's constructor and getters need. */
function classRules(property: Property): Keywords {
  return {
    required: flag(property.required),
    const: optionalScalar(property.constant),
    deprecated: deprecationOf(property),
  };
}

export function settingRow(field: Field): string {
  const parse = settingType(field.property.type);
  return row(field, undefined, { ...defaultRules(field.property), parse: parse === "str" ? undefined : parse });
}

/** The type of a value that comes back as it is on the wire. */
export function rawType(type: Type): string | undefined {
  if (type.kind !== "array" && type.kind !== "map") return primitiveOf(type) === "integer" ? "int" : undefined;
  const item = rawType(type.element);
  return item && container(type, item);
}

/** Enough to tell whether a value fits a type that has no object in it. */
function valueType(type: Type): string {
  if (type.kind === "array" || type.kind === "map") return container(type, valueType(type.element));
  const primitive = primitiveOf(type);
  return primitive ? BUILTINS[primitive] : "None";
}

export class FieldRows {
  private readonly walked: ReadonlySet<ObjectType>;
  private readonly marked: ReadonlySet<ObjectType>;
  /** The objects that hold a property marked `replaceOnChanges`. */
  readonly replacements: ReadonlySet<ObjectType>;

  constructor(private readonly layout: PackageLayout) {
    const search = new ObjectSearch(layout.model);
    const withUnions = search.holdersOf(({ type }) => hasUnionOfObjects(type), "anywhere");
    this.walked = new Set([...secretHolders(search), ...withUnions]);
    this.marked = markedHolders(search);
    this.replacements = replacementHolders(search);
  }

  /** Whether a value of this type can hold a field that the schema calls secret. */
  holdsSecret(type: Type): boolean {
    return leavesOf(type).some((leaf) => this.marked.has(objectOf(leaf)!));
  }

  ofObjectInput(field: Field, form: Form): string {
    const { property } = field;
    return this.ofInput(field, form, classRules(property), defaultRules(property), {
      secret: flag(isNestedSecret(property)),
    });
  }

  ofResourceInput(field: Field, isProvider: boolean): string {
    const { property } = field;
    const json = flag(isProvider && !isString(property.type));
    return this.ofInput(field, "args", classRules(property), defaultRules(property), {
      secret: flag(property.secret),
      json,
    });
  }

  ofState(field: Field): string {
    return this.ofInput(field, "args", { secret: flag(field.property.secret) });
  }

  ofArgument(field: Field): string {
    return row(field, this.inputType(field.property.type, "plain"), { required: flag(field.property.required) });
  }

  ofMethodArgument(field: Field): string {
    const { property } = field;
    return this.ofInput(field, "args", { required: flag(property.required), secret: flag(isNestedSecret(property)) });
  }

  ofObjectOutput(field: Field): string {
    const { property } = field;
    return row(field, this.outputType(property.type), classRules(property), defaultRules(property), {
      secret: flag(this.isSecretOutput(property)),
    });
  }

  /** Of a resource, or of a result. */
  ofOutput(field: Field): string {
    const { property } = field;
    const rules = { secret: flag(this.isSecretOutput(property)), deprecated: deprecationOf(property) };
    return row(field, this.outputType(property.type), rules);
  }

  /** The objects in a union come back as bare dictionaries, which cannot say what is secret in them. */
  private isSecretOutput({ secret, type }: Property): boolean {
    return secret || (hasUnionOfObjects(type) && this.holdsSecret(type));
  }

  private ofInput(field: Field, form: Form, ...rules: Keywords[]): string {
    const { type } = field.property;
    const notation = this.inputType(type, form);
    const isWalked = (leaf: Type): boolean => isUnresolved(leaf) || this.walked.has(objectOf(leaf)!);
    const walk = notation !== undefined && (hasUnionOfObjects(type) || leavesOf(type).some(isWalked));
    return row(field, notation, ...rules, { walk: flag(walk) });
  }

  /** Nothing where there is no object inside, since only objects have keys to rename. */
  private inputType(type: Type, form: Form): string | undefined {
    if (type.kind === "array" || type.kind === "map") {
      const item = this.inputType(type.element, form);
      return item && container(type, item);
    }
    if (type.kind === "union")
      return hasUnionOfObjects(type) ? `(${this.unionMembers(type, form).join(", ")},)` : undefined;
    const reference = referenceTo(this.layout, type, form);
    return reference?.kind === "object" ? classPath(reference) : undefined;
  }

  /** A member that takes any keys is listed too, so that such a value is not taken for an object. */
  private unionMembers(type: Type, form: Form): string[] {
    if (type.kind === "union") return type.members.flatMap((member) => this.unionMembers(member, form));
    const notation = this.inputType(type, form);
    if (notation) return [notation];
    if (type.kind === "map") return [valueType(type)];
    return type.kind === "any" ? ["{str: None}"] : [];
  }

  private outputType(type: Type): string | undefined {
    if (type.kind === "array" || type.kind === "map") return container(type, this.outputType(type.element) ?? "None");
    if (type.kind === "union") {
      // Pulumi's runtime raises an error for a list or an object where a primitive is declared.
      const primitive = type.members.every(primitiveOf) ? unionOutput(type) : undefined;
      return primitive && BUILTINS[primitive];
    }
    const primitive = primitiveOf(type);
    const reference = primitive === "boolean" ? undefined : referenceTo(this.layout, type, "output");
    if (reference) return reference.kind === "resource" ? undefined : classPath(reference);
    return primitive && BUILTINS[primitive];
  }
}
