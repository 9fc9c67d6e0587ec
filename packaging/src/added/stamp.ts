// The file in an added SDK that says what it was made from. Nothing in it depends on the machine or on Purlin's version.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { portableRelative } from "@purlin/support";
import { readJsonObject } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { looksLikePath, statsOf } from "../packages/paths.js";
import type { FoundSchema } from "../packages/source.js";
import { describeSource, folderOf, type Entry } from "./entries.js";
import type { SavedOptions } from "./owner-manifest.js";
import { isNodeOwner } from "./owners.js";

export const STAMP_FILE = ".purlin-source.json";
const FORMAT_VERSION = 1;
const NOT_SOURCE = /^(\..*|node_modules|venv|__pycache__|sdks)$/;

export interface SdkIdentity {
  /** The name in its schema. */
  readonly provider: string;
  readonly packageName: string;
  readonly version: string | undefined;
}

export interface Stamp {
  readonly version: number;
  readonly source: string;
  readonly downloadUrl?: string;
  readonly flags: SavedOptions;
  /** Of the schema as its source gave it. An inferred one has none, because inference changes with Purlin. */
  readonly schemaDigest?: string;
  /** Of the overlay's files, and of the references that are files. */
  readonly filesDigest?: string;
  /** A Node.js package has this in its package.json. */
  readonly sdk?: SdkIdentity;
}

/** A file itself, or the files at any depth of a folder. */
export function filesAt(path: string): string[] {
  const stats = statsOf(path);
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  const entries = readdirSync(path, { withFileTypes: true }).filter(({ name }) => !NOT_SOURCE.test(name));
  const files = entries.flatMap((entry) => {
    const inner = join(path, entry.name);
    // A link to a folder may lead in a circle.
    return entry.isDirectory() || statsOf(inner)?.isFile() ? filesAt(inner) : [];
  });
  return files.sort();
}

function digestOf(contents: readonly (string | Buffer)[]): string {
  const hash = createHash("sha256");
  // Git may have turned the line ends into CRLF on checkout.
  for (const content of contents) hash.update(`${Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n")}\0`);
  return hash.digest("hex");
}

export function schemaDigestOf({ schema }: FoundSchema): string | undefined {
  return typeof schema === "string" || Buffer.isBuffer(schema) ? digestOf([schema]) : undefined;
}

/** The files that the flags name. */
export function flagFiles({ owner, options }: Entry): string[] {
  const references = (options.references ?? []).map((path) => resolve(owner.dir, path));
  const overlay = options.overlay === undefined ? [] : filesAt(resolve(owner.dir, options.overlay));
  return [...references.filter((path) => statsOf(path)?.isFile()), ...overlay];
}

export function filesDigestOf(entry: Entry): string | undefined {
  const named = flagFiles(entry).flatMap((file) => {
    return [portableRelative(entry.owner.dir, file), readFileSync(file)];
  });
  return named.length > 0 ? digestOf(named) : undefined;
}

export function stampText(entry: Entry, found: FoundSchema, sdk: SdkIdentity): string {
  const stamp: Stamp = {
    version: FORMAT_VERSION,
    source: describeSource(entry.record),
    downloadUrl: entry.record.pluginDownloadURL,
    flags: entry.options,
    schemaDigest: isOnDisk(entry) ? schemaDigestOf(found) : undefined,
    filesDigest: filesDigestOf(entry),
    sdk: isNodeOwner(entry.owner) ? undefined : sdk,
  };
  return `${JSON.stringify(stamp, undefined, 2)}\n`;
}

/** Whether the source is a file or a folder. A plugin's version does not change, and a pipe cannot be read again. */
export function isOnDisk({ owner, record }: Entry): boolean {
  return looksLikePath(record.source) && !/^\/(dev\/(stdin|fd)|proc)\b/.test(resolve(owner.dir, record.source));
}

/** Nothing for an SDK of the first release. */
export function readStamp(entry: Entry): Stamp | undefined {
  const file = join(folderOf(entry), STAMP_FILE);
  if (!statsOf(file)) return undefined;
  const stamp = readJsonObject(file, "package/unreadable-stamp") as Stamp;
  if (stamp.version === FORMAT_VERSION) return stamp;
  throw new UserError("The record of this SDK's source is damaged, or is from a newer Purlin.", {
    code: "package/unreadable-stamp",
    at: { file },
    fix: "Upgrade Purlin, or run `purlin install` to generate the SDK again.",
  });
}
