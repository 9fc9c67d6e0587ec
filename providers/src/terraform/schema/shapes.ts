// A provider's types, with each attribute's Terraform name beside its TypeScript name. All of it is plain JSON.

export type Shape = PrimitiveShape | CollectionShape | TupleShape | ObjectShape;

/** A `dynamic` value carries its own type. */
export interface PrimitiveShape {
  readonly kind: "string" | "number" | "bool" | "dynamic";
}

export interface CollectionShape {
  readonly kind: "list" | "set" | "map";
  readonly element: Shape;
}

export interface TupleShape {
  readonly kind: "tuple";
  readonly elements: readonly Shape[];
}

export interface ObjectShape {
  readonly kind: "object";
  readonly fields: readonly Field[];
}

export interface Field {
  /** Terraform's name. */
  readonly name: string;
  /** The name in programs and in state. */
  readonly property: string;
  readonly shape: Shape;
  /**
   * An `attribute` is planned as one value, and the fields of any object inside it are `member`s.
   * A `nested` attribute and a `block` have fields that are planned one by one.
   */
  readonly form: "attribute" | "member" | "nested" | "block";
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly writeOnly?: boolean;
  /** A block that is present even when it is left out. */
  readonly group?: boolean;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly description?: string;
  readonly deprecation?: string;
}

/** The values that name a resource in the remote system. They have a version of their own. */
export interface IdentityShape {
  readonly version: number;
  readonly shape: ObjectShape;
}

/** A resource type or a data source. */
export interface MemberSchema {
  /** Terraform's name, such as `random_password`. */
  readonly name: string;
  /** Of the state's layout. It tells the provider which upgrades old state needs. */
  readonly version: number;
  readonly shape: ObjectShape;
  readonly identity?: IdentityShape;
  readonly description?: string;
  readonly deprecation?: string;
}

/** What is true of a provider as a whole. */
export interface ProviderTraits {
  readonly settings: ObjectShape;
  readonly plansDeletes: boolean;
  /** Some providers route calls by tables that they fill in only when asked for their schema. */
  readonly needsSchemaCall: boolean;
  readonly hasProviderMeta: boolean;
}

/** Members are found by Terraform's name, and read only when they are asked for. */
export interface ProviderSchema extends ProviderTraits {
  readonly resourceNames: readonly string[];
  readonly dataSourceNames: readonly string[];
  resource(name: string): MemberSchema;
  dataSource(name: string): MemberSchema;
}

export const STRING: Shape = { kind: "string" };
export const NUMBER: Shape = { kind: "number" };
export const BOOL: Shape = { kind: "bool" };
export const DYNAMIC: Shape = { kind: "dynamic" };

/** A list or set of at most one block, which programs see as an object. */
export function isSingle(field: Field): field is Field & { readonly shape: CollectionShape } {
  return field.maxItems === 1 && (field.shape.kind === "list" || field.shape.kind === "set");
}

export function isInput(field: Field): boolean {
  return field.required === true || field.optional === true;
}

/** A resource's required `name` may be left out: one is made from its name in the program. */
export function isAutoNamed(field: Field): boolean {
  return field.name === "name" && field.shape.kind === "string" && field.required === true;
}

/** A required block of settings with nothing required inside, such as azurerm's `features`, may be left out. */
export function isImplied({ form, required, shape }: Field): boolean {
  const body = "element" in shape ? shape.element : shape;
  return form === "block" && required === true && body.kind === "object" && !body.fields.some((each) => each.required);
}

export function fieldNamed(shape: ObjectShape, name: string): Field | undefined {
  return shape.fields.find((field) => field.name === name);
}

/** The shape of an element of a collection or a tuple. */
export function elementShape(shape: CollectionShape | TupleShape, index: number): Shape {
  return shape.kind === "tuple" ? (shape.elements[index] ?? DYNAMIC) : shape.element;
}
