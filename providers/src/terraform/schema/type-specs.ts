// Shapes as the types of a schema.json.
import type { ComplexTypeSpec, PropertySpec, TypeSpec } from "@purlin/schema";
import type { DocsPage } from "../docs/page.js";
import { singularOf } from "./inflect.js";
import { isSingle, type Field, type ObjectShape, type Shape } from "./shapes.js";
import { pascalCase, tokenFor } from "./tokens.js";

const ANY: TypeSpec = { $ref: "pulumi.json#/Any" };

/** Past this many, a member's blocks that are alike get one type, and not one for each path. */
const MOST_SEPARATE_TYPES = 300;

export function isAlwaysSet(field: Field): boolean {
  return field.form === "member" || (!field.writeOnly && (field.required || field.computed || field.group) === true);
}

export function propertyNames(fields: readonly Field[]): string[] {
  return fields.map((field) => field.property);
}

function countObjects(shape: Shape): number {
  if (shape.kind === "object") return shape.fields.reduce((sum, field) => sum + countObjects(field.shape), 1);
  return "element" in shape ? countObjects(shape.element) : 0;
}

/** Where a value is in its member. */
interface Place {
  /** What its type is named, if it is an object. */
  readonly name: string;
  /** Terraform's names of the fields that lead to it. */
  readonly path: readonly string[];
  readonly page: DocsPage | undefined;
}

/** The object types of a package, named after the path to them: `BucketLifecycleRule`. */
export class TypeTable {
  readonly types: Record<string, ComplexTypeSpec> = {};
  private readonly takenNames = new Set<string>();
  private readonly pending: (() => void)[] = [];
  private readonly sharedTokens = new Map<ObjectShape, string>();
  private sharesTypes = false;

  constructor(private readonly packageName: string) {}

  /** The properties of a resource, a function or the provider. Their types are added to the table. */
  declareMember(name: string, shape: ObjectShape, page?: DocsPage): Map<Field, PropertySpec> {
    this.sharesTypes = countObjects(shape) > MOST_SEPARATE_TYPES;
    this.sharedTokens.clear();
    const properties = new Map(shape.fields.map((field) => [field, this.property({ name, path: [], page }, field)]));
    // Level by level, so that a shared type is named after its shortest path.
    for (const declare of this.pending) declare();
    this.pending.length = 0;
    return properties;
  }

  private property(owner: Place, field: Field): PropertySpec {
    const isSequence = (field.shape.kind === "list" || field.shape.kind === "set") && !isSingle(field);
    const name = owner.name + pascalCase(isSequence ? singularOf(field.property) : field.property);
    const place = { ...owner, name, path: [...owner.path, field.name] };
    const told = place.page?.field(place.path);
    const spec: PropertySpec = this.type(place, isSingle(field) ? field.shape.element : field.shape);
    const note = field.writeOnly ? "Write-only: it is sent to the provider and never saved." : undefined;
    // It is no mark in the schema, or a release that adds `--docs` would count as a breaking one.
    const replacement = told?.forcesReplacement && "Changing it forces a replacement.";
    const description = [field.description ?? told?.text, replacement, note].filter(Boolean).join("\n\n");
    if (description) spec.description = description;
    if (field.deprecation) spec.deprecationMessage = field.deprecation;
    if (field.sensitive || field.writeOnly) spec.secret = true;
    return spec;
  }

  private type(place: Place, shape: Shape): TypeSpec {
    switch (shape.kind) {
      case "string":
      case "number":
        return { type: shape.kind };
      case "bool":
        return { type: "boolean" };
      case "dynamic":
        return { ...ANY };
      case "list":
      case "set":
        return { type: "array", items: this.type(place, shape.element) };
      case "tuple":
        return { type: "array", items: ANY };
      case "map":
        return { type: "object", additionalProperties: this.type(place, shape.element) };
      case "object":
        return { $ref: `#/types/${this.objectToken(place, shape)}` };
    }
  }

  private objectToken(place: Place, shape: ObjectShape): string {
    const wanted = place.name;
    const shared = this.sharedTokens.get(shape);
    if (shared) return shared;
    let name = wanted;
    for (let variant = 2; this.takenNames.has(name.toLowerCase()); variant++) name = `${wanted}V${variant}`;
    this.takenNames.add(name.toLowerCase());
    const token = tokenFor(this.packageName, name, name);
    if (this.sharesTypes) this.sharedTokens.set(shape, token);
    this.pending.push(() => (this.types[token] = this.objectType({ ...place, name }, shape)));
    return token;
  }

  private objectType(place: Place, { fields }: ObjectShape): ComplexTypeSpec {
    const properties = Object.fromEntries(fields.map((field) => [field.property, this.property(place, field)]));
    const requiredInputs = propertyNames(fields.filter((field) => field.required));
    const requiredOutputs = propertyNames(fields.filter(isAlwaysSet));
    if (requiredInputs.join() === requiredOutputs.join())
      return { type: "object", properties, required: requiredInputs };
    return { type: "object", properties, required: requiredInputs, language: { nodejs: { requiredOutputs } } };
  }
}
