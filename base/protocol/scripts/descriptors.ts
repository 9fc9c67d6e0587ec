// Reads .proto files into descriptors, with buf.
import { execFileSync } from "node:child_process";

export interface FieldDescriptor {
  readonly jsonName: string;
  readonly number: number;
  readonly label: "LABEL_OPTIONAL" | "LABEL_REPEATED";
  /** Such as `TYPE_STRING` or `TYPE_MESSAGE`. */
  readonly type: string;
  readonly typeName?: string;
  /** Set for `optional` fields too. */
  readonly oneofIndex?: number;
}

export interface MessageDescriptor {
  readonly name: string;
  readonly field?: readonly FieldDescriptor[];
  /** Only the entries of maps: our messages do not nest. */
  readonly nestedType?: readonly MessageDescriptor[];
}

export interface EnumDescriptor {
  readonly name: string;
  readonly value: readonly { readonly name: string; readonly number: number }[];
}

export interface MethodDescriptor {
  readonly name: string;
  readonly inputType: string;
  readonly outputType: string;
  readonly clientStreaming?: boolean;
  readonly serverStreaming?: boolean;
}

export interface ServiceDescriptor {
  readonly name: string;
  readonly method: readonly MethodDescriptor[];
}

export interface FileDescriptor {
  readonly package: string;
  readonly messageType?: readonly MessageDescriptor[];
  readonly enumType?: readonly EnumDescriptor[];
  readonly service?: readonly ServiceDescriptor[];
}

export function readDescriptors(protoFolder: string): FileDescriptor[] {
  const buf = require.resolve("@bufbuild/buf/bin/buf");
  const args = [buf, "build", protoFolder, "--exclude-imports", "--exclude-source-info", "-o", "-#format=json"];
  return (JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })) as { file: FileDescriptor[] }).file;
}
