// Property values as Go expressions of the types that an `Args` struct declares.
import type { Type } from "@purlin/schema";
import { isAbsent } from "../../analysis/value-fit.js";
import type { ArchiveValue, AssetValue, ProgramFields, ProgramValue } from "../../program.js";
import { primitiveOf } from "../code/defaults.js";
import type { TypeSpeller } from "../code/type-speller.js";
import { scalarLiteral, stringLiteral } from "../identifiers.js";
import type { Field } from "../layout/fields.js";
import { RUNTIME_STEMS } from "../layout/names.js";
import type { Shape } from "../layout/shapes.js";
import { keyedLiteral, listLiteral, type Entry } from "./literals.js";

export type ValuePath = readonly (string | number)[];

export interface ValueScope {
  /** The variable of the project's config, and the quoted key under which this value is saved there. */
  secret(path: ValuePath, value: ProgramValue): { readonly config: string; readonly key: string };
  variableOf(urn: string): string | undefined;
  /** For a value that is left out, since its Go type cannot hold it. */
  unfit(path: ValuePath): undefined;
}

function isText(value: ProgramValue): boolean {
  return value.kind === "secret" ? value.isText : value.kind === "scalar" && typeof value.value === "string";
}

function assetCode(value: AssetValue | ArchiveValue): string {
  const noun = value.kind === "asset" ? "Asset" : "Archive";
  if (value.path !== undefined) return `pulumi.NewFile${noun}(${stringLiteral(value.path)})`;
  if (value.uri !== undefined) return `pulumi.NewRemote${noun}(${stringLiteral(value.uri)})`;
  if (value.kind === "asset") return `pulumi.NewStringAsset(${stringLiteral(value.text ?? "")})`;
  const members = Array.from(value.members, ([name, member]): Entry => [stringLiteral(name), assetCode(member)]);
  return `pulumi.NewAssetArchive(${keyedLiteral("map[string]interface{}", members)})`;
}

function secretObject(path: ValuePath, value: ProgramValue, type: string, scope: ValueScope): string {
  const { config, key } = scope.secret(path, value);
  return `${config}.RequireSecretObject(${key}, new(${type})).ApplyT(func(v interface{}) ${type} {\n\treturn *v.(*${type})\n})`;
}

function entriesOf(fields: ProgramFields, codeOf: (value: ProgramValue, key: string) => string | undefined): Entry[] {
  return [...fields].flatMap(([key, value]): Entry[] => {
    const code = isAbsent(value) ? undefined : codeOf(value, key);
    return code === undefined ? [] : [[stringLiteral(key), code]];
  });
}

/** A `pulumi.Input`. */
export function untypedCode(value: ProgramValue, path: ValuePath, scope: ValueScope): string | undefined {
  switch (value.kind) {
    case "scalar": {
      const stem = { string: "String", number: "Float64", boolean: "Bool" }[typeof value.value as string];
      return value.value === null ? "nil" : `pulumi.${stem}(${scalarLiteral(value.value)})`;
    }
    case "list":
      return listLiteral(
        "pulumi.Array",
        value.items.map((item, index) => untypedCode(item, [...path, index], scope) ?? "nil"),
      );
    case "map":
      return keyedLiteral(
        "pulumi.Map",
        entriesOf(value.fields, (item, key) => untypedCode(item, [...path, key], scope)),
      );
    case "secret":
      return untypedSecret(value, path, scope);
    case "resource": {
      const variable = scope.variableOf(value.urn);
      return variable
        ? `pulumi.NewResourceInput(${variable})`
        : `pulumi.String(${stringLiteral(value.id ?? value.urn)})`;
    }
    case "unknown":
      return scope.unfit(path);
    default:
      return assetCode(value);
  }
}

function untypedSecret(value: ProgramValue, path: ValuePath, scope: ValueScope): string {
  if (!isText(value)) return secretObject(path, value, "interface{}", scope);
  const { config, key } = scope.secret(path, value);
  return `${config}.RequireSecret(${key})`;
}

export class TypedValues {
  constructor(
    private readonly types: TypeSpeller,
    private readonly scope: ValueScope,
  ) {}

  struct(name: string, fields: readonly Field[], values: ProgramFields, path: ValuePath): string {
    const byWireName = new Map(fields.map((field) => [field.property.name, field]));
    const entries = [...values].flatMap(([key, value]): Entry[] => {
      if (isAbsent(value)) return [];
      const [field, place] = [byWireName.get(key), [...path, key]];
      const code = field ? this.field(value, field, place) : this.scope.unfit(place);
      return code === undefined ? [] : [[field!.name, code]];
    });
    return keyedLiteral(name, entries);
  }

  private field(value: ProgramValue, { property, optional }: Field, path: ValuePath): string | undefined {
    const { type } = property;
    const shape = this.types.layout.shapeOf(type);
    const code =
      property.secret || value.kind === "secret" ? this.secret(value, type, path) : this.value(value, type, path);
    const isObject = shape.containers.length === 0 && typeof shape.leaf !== "string" && shape.leaf.kind === "object";
    if (code === undefined || !type.plain || !optional) return code;
    if (isObject) return `&${code}`;
    return primitiveOf(shape) ? `&[]${this.types.plain(shape)}{${code}}[0]` : code;
  }

  private value(value: ProgramValue, type: Type, path: ValuePath): string | undefined {
    if (value.kind === "secret") return this.secret(value, type, path);
    const shape = this.types.layout.shapeOf(type);
    const { leaf } = shape;
    if (type.kind === "array" || type.kind === "map") return this.container(value, type, path);
    if (leaf === "any") return untypedCode(value, path, this.scope);
    if (primitiveOf(shape)) return this.scalar(value, shape, type.plain) ?? this.scope.unfit(path);
    if (typeof leaf === "string") {
      const fits = value.kind === "archive" || (value.kind === "asset" && leaf === "asset");
      return fits ? assetCode(value) : this.scope.unfit(path);
    }
    if (leaf.kind === "object" && value.kind === "map") {
      return this.struct(this.types.member(leaf, "", "Args"), this.types.layout.objectFields(leaf), value.fields, path);
    }
    return (
      (leaf.kind === "resource" && value.kind === "resource" && this.scope.variableOf(value.urn)) ||
      this.scope.unfit(path)
    );
  }

  private scalar(value: ProgramValue, shape: Shape, isPlain: boolean): string | undefined {
    const primitive = primitiveOf(shape);
    if (value.kind !== "scalar" || value.value === null) return undefined;
    if (primitive === "integer" ? !Number.isSafeInteger(value.value) : typeof value.value !== primitive)
      return undefined;
    const literal = scalarLiteral(value.value);
    if (typeof shape.leaf !== "string") return `${this.types.member(shape.leaf)}(${literal})`;
    return isPlain ? literal : `${this.types.carrier(shape, "")}(${literal})`;
  }

  private container(value: ProgramValue, type: Type & { kind: "array" | "map" }, path: ValuePath): string | undefined {
    const name = type.plain ? this.types.args(type) : this.types.carrier(this.types.layout.shapeOf(type), "");
    // The items of an Input are Inputs, whatever the schema says.
    const element = type.plain || !type.element.plain ? type.element : { ...type.element, plain: false };
    const itemCode = (item: ProgramValue, key: string | number): string | undefined =>
      this.value(item, element, [...path, key]);
    if (type.kind === "array" && value.kind === "list") {
      return listLiteral(
        name,
        value.items.flatMap((item, index) => itemCode(item, index) ?? []),
      );
    }
    if (type.kind === "map" && value.kind === "map") return keyedLiteral(name, entriesOf(value.fields, itemCode));
    return this.scope.unfit(path);
  }

  private secret(value: ProgramValue, type: Type, path: ValuePath): string | undefined {
    const { types, scope } = this;
    const shape = types.layout.shapeOf(type);
    const primitive = primitiveOf(shape);
    if (type.plain) return scope.unfit(path);
    if (shape.leaf === "any" && shape.containers.length === 0) return untypedSecret(value, path, scope);
    if (!primitive) return `${secretObject(path, value, types.plain(shape), scope)}.(${types.output(shape)})`;
    const { config, key } = scope.secret(path, value);
    const read = `${config}.RequireSecret${primitive === "string" ? "" : RUNTIME_STEMS[primitive]}(${key})`;
    if (typeof shape.leaf === "string") return read;
    const [from, to] = [types.plain({ leaf: primitive, containers: [] }), types.plain(shape)];
    return `${read}.ApplyT(func(v ${from}) ${to} {\n\treturn ${to}(v)\n}).(${types.output(shape)})`;
  }
}
