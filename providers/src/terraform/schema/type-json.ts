// Terraform writes types as JSON: "string", ["list", "string"], ["object", { "name": "string" }].
import { memberFields } from "./property-names.js";
import type { Field, ObjectShape, Shape } from "./shapes.js";

export type TypeJson =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | readonly ["list" | "set" | "map", TypeJson]
  | readonly ["tuple", readonly TypeJson[]]
  | readonly ["object", { readonly [name: string]: TypeJson }];

type MakeObject = (members: readonly (readonly [string, Shape])[]) => ObjectShape;

/** An object inside a dynamic value: its keys are the user's data, so they keep their spelling. */
export const verbatimObject: MakeObject = (members) => {
  const fields = members.map(([name, shape]): Field => ({ name, property: name, shape, form: "member" }));
  return { kind: "object", fields: fields.sort((left, right) => (left.name < right.name ? -1 : 1)) };
};

function parse(type: TypeJson, makeObject: MakeObject): Shape {
  if (typeof type === "string") return { kind: type };
  switch (type[0]) {
    case "tuple":
      return { kind: "tuple", elements: type[1].map((element) => parse(element, makeObject)) };
    case "object":
      return makeObject(Object.entries(type[1]).map(([name, member]) => [name, parse(member, makeObject)]));
    default:
      return { kind: type[0], element: parse(type[1], makeObject) };
  }
}

export function attributeShape(type: TypeJson): Shape {
  return parse(type, (members) => ({ kind: "object", fields: memberFields(members) }));
}

export function dynamicShape(type: TypeJson): Shape {
  return parse(type, verbatimObject);
}

export function typeJsonOf(shape: Shape): TypeJson {
  switch (shape.kind) {
    case "list":
    case "set":
    case "map":
      return [shape.kind, typeJsonOf(shape.element)];
    case "tuple":
      return ["tuple", shape.elements.map(typeJsonOf)];
    case "object":
      return ["object", Object.fromEntries(shape.fields.map((field) => [field.name, typeJsonOf(field.shape)]))];
    default:
      return shape.kind;
  }
}
