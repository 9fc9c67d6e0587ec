type TypeName = "string" | "number" | "integer" | "boolean" | "object" | "array" | "null";
type Value = Value[] | boolean | number | null | object | string;
type Subschema = PolicyConfigJSONSchema | boolean;

/** JSON Schema, draft 7, without references or combinators. */
export interface PolicyConfigJSONSchema {
  type?: TypeName | TypeName[];
  description?: string;
  default?: Value;
  enum?: Value[];
  const?: Value;

  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;

  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;

  items?: Subschema | Subschema[];
  additionalItems?: Subschema;
  contains?: PolicyConfigJSONSchema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;

  properties?: Record<string, Subschema>;
  patternProperties?: Record<string, Subschema>;
  additionalProperties?: Subschema;
  propertyNames?: Subschema;
  dependencies?: Record<string, Subschema | string[]>;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
}
