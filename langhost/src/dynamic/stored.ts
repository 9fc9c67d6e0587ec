// The `__provider` input of a dynamic resource, which is always a secret. docs/formats.md has the format.
import { gunzipSync, gzipSync } from "node:zlib";
import { PROVIDER_STUB } from "@purlin/sdk-nodejs/host";
import { UserError } from "../error-codes.js";
import type { StoredFile } from "../loader/source-tree.js";
import type { ProgramConfig } from "../types.js";
import type { Settings } from "./settings.js";

/** The second is written only with `settings`, so that other resources' inputs stay as they are. */
const FORMAT_VERSIONS = { plain: 1, withSettings: 2 };
const MARK = "// purlin-dynamic";

/** Paths are relative to the project, with forward slashes. */
export interface StoredProgram {
  readonly entry: string;
  readonly files: Readonly<Record<string, StoredFile>>;
  readonly config: ProgramConfig;
}

export interface StoredProvider {
  /** Of the resource in the stored program. */
  readonly key: string;
  readonly kind: string;
  readonly siblings: readonly string[];
  readonly callers: readonly string[];
  /** A packed `StoredProgram`. An inline program has none. */
  readonly program?: string;
  /** The settings that the resource was first seen with, once the program's config has moved on from them. */
  readonly settings?: Settings;
}

function damaged(cause: unknown): UserError {
  return new UserError("The code that is stored with the resource is damaged.", { code: "dynamic/stored-code", cause });
}

export function packProgram(program: StoredProgram): string {
  return gzipSync(JSON.stringify(program)).toString("base64");
}

export function unpackProgram(packed: string): StoredProgram {
  try {
    return JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString()) as StoredProgram;
  } catch (error) {
    throw damaged(error);
  }
}

/** Whether the text is a closure that the published SDK serialized. */
export function isSerializedClosure(text: string): boolean {
  return text !== "" && !text.split("\n", 1)[0]!.endsWith(MARK);
}

export function formatStored(stored: StoredProvider): string {
  const version = stored.settings ? FORMAT_VERSIONS.withSettings : FORMAT_VERSIONS.plain;
  // JavaScript ends a comment at these two characters as well, and JSON leaves them bare.
  const json = JSON.stringify({ version, ...stored }).replace(/[\u2028\u2029]/g, (character) => {
    return `\\u${character.charCodeAt(0).toString(16)}`;
  });
  return `${PROVIDER_STUB}\n//${json}`;
}

/** Nothing for the bare stub, which a program sends and outputs hold. */
export function parseStored(text: string): StoredProvider | undefined {
  const start = text.indexOf("\n//");
  if (start < 0 || isSerializedClosure(text)) return undefined;
  let stored: StoredProvider & { version?: unknown };
  try {
    stored = JSON.parse(text.slice(start + 3)) as typeof stored;
  } catch (error) {
    throw damaged(error);
  }
  if (Object.values<unknown>(FORMAT_VERSIONS).includes(stored.version)) return stored;
  throw new UserError(
    `The code that is stored with the resource has format ${String(stored.version)}, which is newer than this Purlin.`,
    {
      code: "dynamic/stored-code",
      fix: "Upgrade Purlin.",
    },
  );
}
