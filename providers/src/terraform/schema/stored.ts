// A converted schema as one file: a line of JSON that indexes the rest, then each member's JSON.
// A run parses only the members that it uses, of the thousands that a cloud's provider has.
import type { MemberSchema, ObjectShape, ProviderSchema, ProviderTraits, Shape } from "./shapes.js";

/** Raise it whenever a shape or a property name would come out differently. */
export const STORED_SCHEMA_VERSION = 2;

/** Where each member starts and ends, counted from the end of the first line. */
type Spans = Record<string, readonly [start: number, end: number]>;

interface Header {
  readonly version: number;
  readonly size: number;
  readonly traits: ProviderTraits;
  readonly resources: Spans;
  readonly dataSources: Spans;
}

/** Each object shape is written once, after those inside it, and referred to by its index. The last is the member's. */
interface StoredMember extends Omit<MemberSchema, "shape"> {
  readonly objects: readonly ObjectShape[];
}

/** Replaces the object shapes, or their indexes, that are nearest to the top. */
function replaceObjects(shape: Shape, replace: (object: Shape) => Shape): Shape {
  if (typeof shape === "number" || shape.kind === "object") return replace(shape);
  return "element" in shape ? { ...shape, element: replaceObjects(shape.element, replace) } : shape;
}

function replaceInFields({ fields }: ObjectShape, replace: (object: Shape) => Shape): ObjectShape {
  return { kind: "object", fields: fields.map((field) => ({ ...field, shape: replaceObjects(field.shape, replace) })) };
}

function flatten({ shape, ...rest }: MemberSchema): StoredMember {
  const objects: ObjectShape[] = [];
  const indexes = new Map<Shape, number>();
  const indexOf = (object: Shape): Shape => {
    if (!indexes.has(object)) indexes.set(object, objects.push(replaceInFields(object as ObjectShape, indexOf)) - 1);
    return indexes.get(object) as unknown as Shape;
  };
  indexOf(shape);
  return { ...rest, objects };
}

function link({ objects, ...rest }: StoredMember): MemberSchema {
  const linked: ObjectShape[] = [];
  for (const object of objects) linked.push(replaceInFields(object, (index) => linked[index as unknown as number]!));
  return { ...rest, shape: linked.at(-1)! };
}

export function serializeSchema(schema: ProviderSchema): Buffer {
  const parts: Buffer[] = [];
  let size = 0;
  const append = (member: MemberSchema): [string, [number, number]] => {
    const bytes = Buffer.from(`${JSON.stringify(flatten(member))}\n`);
    parts.push(bytes);
    size += bytes.length;
    return [member.name, [size - bytes.length, size]];
  };
  const resources = Object.fromEntries(schema.resourceNames.map((name) => append(schema.resource(name))));
  const dataSources = Object.fromEntries(schema.dataSourceNames.map((name) => append(schema.dataSource(name))));
  const { settings, plansDeletes, needsSchemaCall, hasProviderMeta } = schema;
  const traits = { settings, plansDeletes, needsSchemaCall, hasProviderMeta };
  const header: Header = { version: STORED_SCHEMA_VERSION, size, traits, resources, dataSources };
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...parts]);
}

function parseHeader(text: string): Header | undefined {
  try {
    return JSON.parse(text) as Header;
  } catch {
    return undefined;
  }
}

/** Gives nothing for a file that is cut short or of another version. */
export function parseSchema(bytes: Buffer): ProviderSchema | undefined {
  const bodyStart = bytes.indexOf("\n") + 1;
  const header = parseHeader(bytes.toString("utf8", 0, bodyStart));
  if (header?.version !== STORED_SCHEMA_VERSION || header.size !== bytes.length - bodyStart) return undefined;
  const member = (spans: Spans, name: string): MemberSchema => {
    const [start, end] = spans[name]!;
    return link(JSON.parse(bytes.toString("utf8", bodyStart + start, bodyStart + end)) as StoredMember);
  };
  return {
    ...header.traits,
    resourceNames: Object.keys(header.resources),
    dataSourceNames: Object.keys(header.dataSources),
    resource: (name) => member(header.resources, name),
    dataSource: (name) => member(header.dataSources, name),
  };
}
