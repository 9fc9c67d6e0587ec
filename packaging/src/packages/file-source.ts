import { closeSync, openSync, readSync } from "node:fs";
import { basename, resolve } from "node:path";
import { MAX_BYTES } from "@purlin/schema";
import { readUserFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { recordedPath, statsOf } from "./paths.js";
import type { FoundSchema, SchemaRequest } from "./source.js";

const SCHEMA_EXTENSION = /\.(jsonc?|ya?ml|gz)$/i;
/** The first bytes of a script, and of ELF, PE and Mach-O programs. */
const PROGRAM_START = /^(2321|7f454c46|4d5a|cffaedfe|cafebabe)/;

export function isProgram(path: string): boolean {
  if (basename(path).startsWith("pulumi-resource-")) return true;
  const start = Buffer.alloc(4);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    readSync(descriptor, start);
  } catch {
    // Reading it as a schema will say what is wrong.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return PROGRAM_START.test(start.toString("hex"));
}

/** A JSON or YAML file, or a pipe such as /dev/stdin. */
export async function fileSource({ source, args, dir }: SchemaRequest): Promise<FoundSchema | undefined> {
  const path = resolve(dir, source);
  const stats = statsOf(path);
  if (!SCHEMA_EXTENSION.test(source)) {
    if (!stats || stats.isDirectory() || (stats.isFile() && isProgram(path))) return undefined;
  }
  if (args.length > 0) {
    throw new UserError(`A schema file takes no parameters, but "${args[0]}" follows it.`, {
      code: "package/unexpected-argument",
      fix: "Give the file alone. Put quotes around a path with spaces.",
    });
  }
  if (stats && stats.size > MAX_BYTES) {
    const problem = `The file is larger than ${MAX_BYTES / 2 ** 20} MB.`;
    throw new UserError(problem, { code: "schema/limit", at: { file: source }, fix: "Check that it is a schema." });
  }
  return {
    schema: readUserFile(dir, source, MAX_BYTES / 2 ** 20),
    origin: source,
    record: { source: recordedPath(dir, source) },
  };
}
