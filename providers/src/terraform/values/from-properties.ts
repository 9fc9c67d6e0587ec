// A program's inputs as a Terraform configuration, with the checks that Terraform itself would make.
import {
  getProperty,
  isList,
  isMap,
  isOutputValue,
  isResourceReference,
  isSecret,
  isUnknown,
  kindOf,
  UNKNOWN,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { didYouMean } from "@purlin/support";
import { BOOL, DYNAMIC, elementShape, isInput, isSingle, NUMBER, STRING } from "../schema/shapes.js";
import type { CollectionShape, Field, ObjectShape, Shape, TupleShape } from "../schema/shapes.js";
import { takesFile } from "../schema/file-fields.js";
import { verbatimObject } from "../schema/type-json.js";
import { withAssetPaths } from "./asset-paths.js";
import { distinct } from "./compare.js";
import { fromDecimal, fromDouble, plainDecimal } from "./numbers.js";
import { absentValue, buildObject, Dynamic, hasUnknown, isSequence, mapEntries } from "./types.js";
import type { TfObject, TfValue } from "./types.js";

export interface Problem {
  readonly path: PropertyPath;
  readonly reason: string;
}

export interface Converted {
  /** Fits the shape even where there are problems: a value that does not fit becomes null. */
  readonly config: TfObject;
  readonly problems: readonly Problem[];
}

const SHAPE_WORDS: Readonly<Record<Shape["kind"], string>> = {
  string: "a string",
  number: "a number",
  bool: "a boolean",
  dynamic: "plain data",
  list: "an array",
  set: "an array",
  tuple: "an array",
  map: "an object",
  object: "an object",
};

function describe(value: PropertyValue): string {
  const kind = kindOf(value);
  if (kind === "list" || kind === "map") return SHAPE_WORDS[kind];
  return kind === "asset" || kind === "archive" ? `an ${kind}` : `a ${kind}`;
}

function bare(value: PropertyValue): PropertyValue {
  if (isSecret(value) || isOutputValue(value)) return bare(value.value);
  return isResourceReference(value) ? (value.id ?? value.urn) : value;
}

/** Arrays are tuples and objects are objects, as the same literals are in Terraform's language. */
function inferShape(given: PropertyValue): Shape {
  const value = bare(given);
  if (typeof value === "string") return STRING;
  if (typeof value === "number") return NUMBER;
  if (typeof value === "boolean") return BOOL;
  if (isList(value)) return { kind: "tuple", elements: value.map(inferShape) };
  return isMap(value) ? verbatimObject(Object.entries(value).map(([key, item]) => [key, inferShape(item)])) : DYNAMIC;
}

/** With Terraform's conversions between primitives. */
function primitive(kind: Shape["kind"], value: PropertyValue): TfValue | undefined {
  if (typeof value === "object") return undefined;
  if (kind === "string") return typeof value === "number" ? plainDecimal(String(fromDouble(value))) : String(value);
  if (kind === "bool") return ["true", "false"].includes(String(value)) ? String(value) === "true" : undefined;
  if (typeof value === "number") return Number.isFinite(value) ? fromDouble(value) : undefined;
  return typeof value === "string" ? fromDecimal(value) : undefined;
}

class Converter {
  readonly problems: Problem[] = [];

  object(shape: ObjectShape, value: PropertyMap, path: PropertyPath): TfObject {
    this.checkKeys(shape, value, path);
    return buildObject(shape, (field) => {
      const given = bare(getProperty(value, field.property) ?? null);
      return this.field(field, takesFile(field) ? withAssetPaths(given) : given, [...path, field.property]);
    });
  }

  private fail(path: PropertyPath, reason: string): null {
    this.problems.push({ path, reason });
    return null;
  }

  private checkKeys({ fields }: ObjectShape, value: PropertyMap, path: PropertyPath): void {
    const known = new Set(fields.map((field) => field.property));
    for (const key of Object.keys(value)) {
      // Pulumi's bridge saves its own notes, such as `__defaults`, among the inputs.
      if (known.has(key) || value[key] === null || key === "__defaults") continue;
      const inputs = fields.filter(isInput);
      const meant = inputs.find((field) => field.name === key)?.property;
      const names = inputs.map((field) => field.property);
      const hint = meant ? `Did you mean "${meant}"?` : didYouMean(key, names);
      this.fail([...path, key], ["There is no such property.", hint ?? []].flat().join(" "));
    }
  }

  private field(field: Field, value: PropertyValue, path: PropertyPath): TfValue {
    if (value === null) {
      if (field.required) this.fail(path, "This property is required.");
      return absentValue(field);
    }
    if (field.computed && !isInput(field)) this.fail(path, "The provider sets this property, so it cannot be given.");
    if (isSingle(field) && !isList(value) && !isUnknown(value)) {
      const block = this.value(field.shape.element, value, path);
      return block === null ? [] : [block];
    }
    const converted = this.value(field.shape, value, path) ?? absentValue(field);
    return field.form === "block" && isSequence(converted) ? this.blocks(field, converted, path) : converted;
  }

  private blocks({ minItems = 0, maxItems = Infinity }: Field, items: readonly TfValue[], path: PropertyPath): TfValue {
    // Terraform has no null block, and providers crash on one. `[a, wanted ? b : undefined]` means to leave it out.
    const blocks = items.filter((item) => item !== null);
    if (hasUnknown(blocks)) return blocks.includes(UNKNOWN) ? UNKNOWN : blocks;
    if (blocks.length < minItems) this.fail(path, `It needs at least ${minItems}, but has ${blocks.length} items.`);
    if (blocks.length > maxItems) this.fail(path, `It takes at most ${maxItems}, but has ${blocks.length} items.`);
    return blocks;
  }

  private sequence(shape: CollectionShape | TupleShape, value: readonly PropertyValue[], path: PropertyPath): TfValue {
    if (shape.kind === "tuple" && shape.elements.length !== value.length) {
      return this.fail(path, `Expected ${shape.elements.length} items, but got ${value.length}.`);
    }
    const items = value.map((item, index) => this.value(elementShape(shape, index), item, [...path, index]));
    return shape.kind === "set" ? distinct(shape.element, items) : items;
  }

  private value(shape: Shape, given: PropertyValue, path: PropertyPath): TfValue {
    const value = bare(given);
    if (value === null) return null;
    if (isUnknown(value)) return UNKNOWN;
    const converted = this.known(shape, value, path);
    if (converted !== undefined) return converted;
    return this.fail(path, `Expected ${SHAPE_WORDS[shape.kind]}, but got ${describe(value)}.`);
  }

  private known(shape: Shape, value: PropertyValue, path: PropertyPath): TfValue | undefined {
    switch (shape.kind) {
      case "object":
        return isMap(value) ? this.object(shape, value, path) : undefined;
      case "map":
        return isMap(value)
          ? mapEntries(value, (item, key) => this.value(shape.element, item, [...path, key]))
          : undefined;
      case "list":
      case "set":
      case "tuple":
        return isList(value) ? this.sequence(shape, value, path) : undefined;
      case "dynamic": {
        const inferred = inferShape(value);
        return inferred.kind === "dynamic" ? undefined : new Dynamic(inferred, this.value(inferred, value, path));
      }
      default:
        return primitive(shape.kind, value);
    }
  }
}

export function fromProperties(shape: ObjectShape, properties: PropertyMap): Converted {
  const converter = new Converter();
  return { config: converter.object(shape, properties, []), problems: converter.problems };
}
