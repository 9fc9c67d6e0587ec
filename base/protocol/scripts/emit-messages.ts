// Turns a folder of .proto files into one TypeScript file of interfaces, field tables and services.
import { format } from "prettier";
import { readDescriptors } from "./descriptors.js";
import type { EnumDescriptor, FieldDescriptor, MessageDescriptor, ServiceDescriptor } from "./descriptors.js";

interface FieldType {
  /** As it is decoded. */
  readonly read: string;
  /** As it may be given. */
  readonly init: string;
  /** The `kind` in the field table. */
  readonly kind: string;
  /** Whether an absent value is `undefined` instead of a default. */
  readonly nullable?: boolean;
}

const builtIn = (kind: string, type: string): FieldType => ({ read: type, init: type, kind: `"${kind}"` });

const BUILT_IN: Record<string, FieldType> = {
  TYPE_STRING: builtIn("string", "string"),
  TYPE_BOOL: builtIn("bool", "boolean"),
  TYPE_INT32: builtIn("int32", "number"),
  TYPE_INT64: builtIn("int64", "number"),
  TYPE_DOUBLE: builtIn("double", "number"),
  TYPE_BYTES: builtIn("bytes", "Uint8Array"),
  ".google.protobuf.Struct": builtIn("struct", "wire.PropertyMap"),
  ".google.protobuf.Value": { ...builtIn("value", "wire.PropertyValue"), nullable: true },
};

const lastName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
const messageName = (name: string): string => (name === ".google.protobuf.Empty" ? "wire.Empty" : lastName(name));

function typeOf({ type, typeName }: FieldDescriptor): FieldType {
  const known = BUILT_IN[typeName ?? type];
  if (known) return known;
  if (typeName === undefined) throw new Error(`The field type ${type} is not supported.`);
  const name = messageName(typeName);
  if (type === "TYPE_ENUM") return { read: name, init: name, kind: name };
  return { read: name, init: `${name}Init`, kind: `() => ${name}`, nullable: true };
}

function describeField(
  message: MessageDescriptor,
  field: FieldDescriptor,
): { read: string; init: string; row: string } {
  const entry = message.nestedType?.find(({ name }) => name === lastName(field.typeName ?? ""));
  const type = typeOf(entry?.field?.[1] ?? field);
  const describe = (read: string, init: string, shape?: string): { read: string; init: string; row: string } => ({
    read: `readonly ${field.jsonName}${shape === "optional" ? "?" : ""}: ${read};`,
    init: `readonly ${field.jsonName}?: ${init};`,
    row: `[${field.number}, "${field.jsonName}", ${type.kind}${shape ? `, "${shape}"` : ""}]`,
  });
  if (entry) return describe(`Readonly<Record<string, ${type.read}>>`, `Readonly<Record<string, ${type.init}>>`, "map");
  if (field.label === "LABEL_REPEATED") return describe(`readonly ${type.read}[]`, `readonly ${type.init}[]`, "list");
  return describe(type.read, type.init, type.nullable || field.oneofIndex !== undefined ? "optional" : undefined);
}

function emitMessage(packageName: string, message: MessageDescriptor): string {
  const { name } = message;
  const fields = (message.field ?? []).map((field) => describeField(message, field));
  const rows = fields.map(({ row }) => row).join(",");
  return `export interface ${name} {\n${fields.map(({ read }) => read).join("\n")}\n}
    export interface ${name}Init {\n${fields.map(({ init }) => init).join("\n")}\n}
    export const ${name}: wire.MessageType<${name}, ${name}Init> = wire.message("${packageName}.${name}", [${rows}]);`;
}

/** `DIFF_KIND_ADD_REPLACE` of the enum `DiffKind` is "addReplace". */
function emitEnum({ name, value: members }: EnumDescriptor): string {
  const prefix = `${name.replace(/(?<=.)[A-Z]/g, "_$&").toUpperCase()}_`;
  const names = members.map((member, index) => {
    if (member.number !== index) throw new Error(`The members of ${name} must count up from 0.`);
    const bare = member.name.replace(prefix, "").toLowerCase();
    return `"${bare.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())}"`;
  });
  return `export const ${name} = [${names.join(",")}] as const;\nexport type ${name} = (typeof ${name})[number];`;
}

function emitService(packageName: string, { name, method: methods }: ServiceDescriptor): string {
  const rows = methods.map((method) => {
    let kind = "unary";
    if (method.serverStreaming) kind = "serverStream";
    if (method.clientStreaming) kind = "clientStream";
    const key = method.name.charAt(0).toLowerCase() + method.name.slice(1);
    const path = `/${packageName}.${name}/${method.name}`;
    return `${key}: wire.method("${kind}", "${path}", ${messageName(method.inputType)}, ${messageName(method.outputType)})`;
  });
  return `export const ${name} = {\n${rows.join(",\n")}\n};`;
}

/** `wireImport` is how the emitted file reaches `@purlin/protocol/wire`. */
export async function emitMessages(protoFolder: string, wireImport: string): Promise<string> {
  const files = readDescriptors(protoFolder);
  const parts = [
    `// Generated from the .proto files by \`npm run generate\`. Do not edit.\nimport * as wire from "${wireImport}";`,
    ...files.flatMap((file) => (file.enumType ?? []).map(emitEnum)),
    ...files.flatMap((file) => (file.messageType ?? []).map((message) => emitMessage(file.package, message))),
    ...files.flatMap((file) => (file.service ?? []).map((service) => emitService(file.package, service))),
  ];
  return format(parts.join("\n\n"), { parser: "typescript", printWidth: 120 });
}
