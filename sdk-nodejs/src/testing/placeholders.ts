// Makes up the values that a provider would compute, from its package's schema.
import { existsSync, readFileSync } from "node:fs";
import { packageOfType } from "@purlin/protocol/urn";
import { Archive, Asset, getProperty, makeSecret, setProperty } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { findModules } from "../marshal/registry.js";

/** The parts of a schema's types that decide a placeholder. */
interface Shape {
  readonly type?: string;
  readonly $ref?: string;
  readonly oneOf?: readonly Shape[];
  readonly const?: PropertyValue;
  readonly default?: PropertyValue;
  readonly enum?: readonly { readonly value: PropertyValue }[];
  readonly secret?: boolean;
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
}

interface Schema {
  readonly name?: string;
  readonly types?: Readonly<Record<string, Shape>>;
  readonly resources?: Readonly<Record<string, Shape>>;
  readonly functions?: Readonly<Record<string, { readonly outputs?: Shape; readonly returnType?: Shape }>>;
}

/** What a generated class says of its required outputs, for when its package has no `schema.json`. */
type OutputKinds = Readonly<Record<string, string | { readonly const: PropertyValue }>>;

const LOCAL_TYPE = "#/types/";
const schemasByPath = new Map<string, Schema>();

function packagedSchema(pkg: string): Schema | undefined {
  const paths = findModules(pkg).map((module) => (module as { schemaPath?: string }).schemaPath);
  const path = paths.find((candidate) => candidate !== undefined && existsSync(candidate));
  if (path === undefined) return undefined;
  if (!schemasByPath.has(path)) schemasByPath.set(path, JSON.parse(readFileSync(path, "utf8")) as Schema);
  return schemasByPath.get(path);
}

function shapeOfKinds(kinds: OutputKinds): Shape {
  const shapes = Object.entries(kinds).map(([key, kind]) => [key, typeof kind === "string" ? { type: kind } : kind]);
  return { properties: Object.fromEntries(shapes), required: Object.keys(kinds) };
}

function placeholder(schema: Schema, shape: Shape, text: string, visiting: readonly Shape[]): PropertyValue {
  const fixed = shape.const ?? shape.default ?? shape.enum?.[0]?.value;
  if (fixed !== undefined) return fixed;
  if (shape.oneOf?.[0]) return placeholder(schema, shape.oneOf[0], text, visiting);
  if (shape.$ref?.endsWith("#/Asset")) return new Asset({ text });
  if (shape.$ref?.endsWith("#/Archive")) return new Archive({ assets: {} });
  const token = shape.$ref?.startsWith(LOCAL_TYPE) ? decodeURIComponent(shape.$ref.slice(LOCAL_TYPE.length)) : "";
  const named = getProperty(schema.types ?? {}, token);
  if (named) return visiting.includes(named) ? {} : placeholder(schema, named, text, [...visiting, named]);
  if (shape.properties) return fill(schema, shape, {}, text, visiting);
  const byType: PropertyMap = { string: text, integer: 0, number: 0, boolean: false, array: [] };
  return getProperty(byType, shape.type ?? "") ?? {};
}

/** `given`, with a placeholder for each required property that it lacks, and with the schema's secrets marked. */
function fill(schema: Schema, shape: Shape, given: PropertyMap, name: string, visiting: readonly Shape[]): PropertyMap {
  const filled: Record<string, PropertyValue> = {};
  for (const [key, property] of Object.entries(shape.properties ?? {})) {
    let value = getProperty(given, key);
    if (value === undefined && shape.required?.includes(key)) {
      value = placeholder(schema, property, `${name}-${key}`, visiting);
    }
    if (value !== undefined) setProperty(filled, key, property.secret ? makeSecret(value) : value);
  }
  return filled;
}

export class Placeholders {
  private readonly schemas = new Map<string | undefined, Schema | undefined>();

  constructor(given: readonly Schema[]) {
    for (const schema of given) this.schemas.set(schema.name, schema);
  }

  private schemaFor(token: string): Schema | undefined {
    const pkg = packageOfType(token);
    // Not found is not remembered, because a package's modules load on first use.
    if (!this.schemas.get(pkg)) this.schemas.set(pkg, packagedSchema(pkg));
    return this.schemas.get(pkg);
  }

  /** With no schema at all, the outputs are just the inputs. */
  resourceOutputs(type: string, name: string, inputs: PropertyMap, findClass: () => object | undefined): PropertyMap {
    const schema = this.schemaFor(type) ?? {};
    const declared = getProperty(schema.resources ?? {}, type);
    if (declared) return fill(schema, declared, inputs, name, []);
    const kinds = (findClass() as { __purlinOutputs?: OutputKinds } | undefined)?.__purlinOutputs;
    return { ...inputs, ...fill(schema, shapeOfKinds(kinds ?? {}), inputs, name, []) };
  }

  /** `undefined` if no schema has the function. */
  functionResult(token: string, args: PropertyMap): PropertyMap | undefined {
    const schema = this.schemaFor(token) ?? {};
    const declared = getProperty(schema.functions ?? {}, token);
    if (!declared) return undefined;
    const name = token.split(/[:/]/).at(-1)!;
    const shape = declared.outputs ?? declared.returnType;
    if (!shape) return {};
    return shape.properties ? fill(schema, shape, args, name, []) : { result: placeholder(schema, shape, name, []) };
  }
}
