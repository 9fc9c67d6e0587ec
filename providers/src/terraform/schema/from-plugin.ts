// Turns a plugin's answer to "get schema" into shapes.
import { createHash } from "node:crypto";
import { decode } from "@purlin/protocol/wire";
import { Attribute5, Attribute6, BlockSchema, TypeSchema } from "../plugin/messages.js";
import type { IdentitySchema, InnerBlock, Nesting, SchemaReply } from "../plugin/messages.js";
import type { ProtocolVersion } from "../plugin/services.js";
import { avoidReservedNames, nameFields, type UnnamedField } from "./property-names.js";
import type { IdentityShape, MemberSchema, ObjectShape, ProviderSchema, Shape } from "./shapes.js";
import { attributeShape, verbatimObject, type TypeJson } from "./type-json.js";

interface Body {
  readonly shape: ObjectShape;
  readonly schema: BlockSchema;
}

function deprecationOf(name: string, schema: { deprecated: boolean; deprecation: string }): string | undefined {
  if (!schema.deprecated) return undefined;
  return schema.deprecation || `The provider has deprecated ${name}.`;
}

function objectOf(fields: readonly UnnamedField[]): ObjectShape {
  return { kind: "object", fields: nameFields(fields) };
}

function nest(nesting: Nesting, element: ObjectShape): Shape {
  return nesting === "list" || nesting === "set" || nesting === "map" ? { kind: nesting, element } : element;
}

// Flags that are off are left undefined, which keeps them out of the cached schema.
function attributeField(attribute: Attribute6): UnnamedField {
  const { name, nested } = attribute;
  return {
    name,
    form: nested ? "nested" : "attribute",
    shape: nested
      ? nest(nested.nesting, objectOf(nested.attributes.map(attributeField)))
      : attributeShape(JSON.parse(attribute.type) as TypeJson),
    required: attribute.required || undefined,
    optional: attribute.optional || undefined,
    computed: attribute.computed || undefined,
    sensitive: attribute.sensitive || undefined,
    writeOnly: attribute.writeOnly || undefined,
    description: attribute.description || undefined,
    deprecation: deprecationOf("this property", attribute),
  };
}

function blockField({ name, nesting, minItems, maxItems }: InnerBlock, body: Body): UnnamedField {
  return {
    name,
    form: "block",
    shape: nest(nesting, body.shape),
    required: minItems > 0 || undefined,
    optional: minItems === 0 || undefined,
    group: nesting === "group" || undefined,
    minItems: minItems || undefined,
    maxItems: maxItems || undefined,
    description: body.schema.description || undefined,
    deprecation: deprecationOf("this property", body.schema),
  };
}

/** Terraform has no recursive types, so providers unroll them, to tens of thousands of blocks. Equal ones share a shape. */
function readBody(bytes: Uint8Array, protocol: ProtocolVersion, known: Map<string, Body>): Body {
  const key = createHash("sha256").update(bytes).digest("base64");
  let body = known.get(key);
  if (body) return body;
  const schema = decode(BlockSchema, bytes);
  const attributes = schema.attributes.map((each) =>
    attributeField(decode(protocol === 5 ? Attribute5 : Attribute6, each)),
  );
  const blocks = schema.blocks.map((block) => blockField(block, readBody(block.body, protocol, known)));
  body = { shape: objectOf([...attributes, ...blocks]), schema };
  known.set(key, body);
  return body;
}

function identityShape({ version, attributes }: IdentitySchema): IdentityShape {
  const members = attributes.map(({ name, type }) => [name, attributeShape(JSON.parse(type) as TypeJson)] as const);
  return { version, shape: verbatimObject(members) };
}

export function schemaFromPlugin(
  reply: SchemaReply,
  identities: Readonly<Record<string, IdentitySchema>>,
  protocol: ProtocolVersion,
): ProviderSchema {
  const member = (name: string, bytes: Uint8Array): MemberSchema => {
    const { version, body } = decode(TypeSchema, bytes);
    const { shape, schema } = readBody(body, protocol, new Map());
    return {
      name,
      version,
      shape,
      description: schema.description || undefined,
      deprecation: deprecationOf(name, schema),
    };
  };
  return {
    settings: member("provider", reply.provider).shape,
    plansDeletes: reply.abilities?.plansDeletes ?? false,
    needsSchemaCall: !reply.abilities?.startsWithoutSchemaCall,
    hasProviderMeta: reply.providerMeta !== undefined,
    resourceNames: Object.keys(reply.resources).sort(),
    dataSourceNames: Object.keys(reply.dataSources).sort(),
    resource(name: string): MemberSchema {
      const resource = member(name, reply.resources[name]!);
      const identity = identities[name] && identityShape(identities[name]);
      return { ...resource, shape: avoidReservedNames(name, resource.shape), identity };
    },
    dataSource: (name) => member(name, reply.dataSources[name]!),
  };
}
