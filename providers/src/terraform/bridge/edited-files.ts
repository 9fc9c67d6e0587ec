// A provider compares paths, so it misses an edit to the file at one. The bridge saves each such file's digest.
import { posix } from "node:path";
import { digestOf, openAsset } from "@purlin/protocol/assets";
import { parsePropertyPath } from "@purlin/protocol/values";
import { contentFields } from "../schema/file-fields.js";
import { ASSET_FOLDER } from "../values/asset-paths.js";
import { memberOf, type TfObject } from "../values/types.js";
import type { Instance, MemberCalls } from "./calls.js";

/** SHA-256 in hex, by attribute. */
export type FileDigests = Readonly<Record<string, string>>;

type WithFiles = Instance & { readonly files?: FileDigests };

/** With one of these set, as `source_code_hash` or `etag`, the program says itself when the file has changed. */
const OWN_DIGEST = /^(etag|(source|source_code|content|code|file|detect)_(hash|md5|md5hash|sha\d+))$/;

/** Of the files that `values` name. A string that is no readable file, such as a URL, has none. */
export async function fileDigests({ shape, folder }: MemberCalls, values: TfObject): Promise<FileDigests> {
  const digests: Record<string, string> = {};
  for (const { name } of contentFields(shape)) {
    const path = memberOf(values, name);
    if (typeof path !== "string" || path === "" || path.startsWith(ASSET_FOLDER)) continue;
    const reading = openAsset({ path, uri: undefined }, folder.cwd).then(({ chunks }) => digestOf(chunks));
    const digest = await reading.catch(() => undefined);
    if (digest) digests[name] = digest;
  }
  return digests;
}

/** Leaves out a file that has changed since `before` was taken: the provider has written it, and not read it. */
export async function withoutWritten(calls: MemberCalls, config: TfObject, before: FileDigests): Promise<FileDigests> {
  const after = await fileDigests(calls, config);
  return Object.fromEntries(Object.entries(before).filter(([name, digest]) => after[name] === digest));
}

export interface FileEdits {
  /** What to plan from. */
  readonly prior: Instance;
  /** Of the files that the plan goes by. */
  readonly found: FileDigests;
  /** The saved digests that still stand, of files that are missing or ignored. */
  readonly kept: FileDigests;
}

/**
 * Spells the old path of each edited file differently. The provider then does what it does for a new path, which is
 * to read the file in an update or a replacement, and the old path still leads to the same file.
 */
export async function withFileEdits(
  calls: MemberCalls,
  prior: WithFiles,
  config: TfObject,
  ignoreChanges: readonly string[],
): Promise<FileEdits> {
  const ignored = ignoreChanges.map((path) => parsePropertyPath(path)[0]);
  const hasOwnDigest = Object.entries(config).some(([name, value]) => value !== null && OWN_DIGEST.test(name));
  const found = await fileDigests(calls, config);
  const kept: Record<string, string> = {};
  const state = { ...prior.state };
  for (const { name, property } of contentFields(calls.shape)) {
    const [path, saved] = [memberOf(config, name), prior.files?.[name]];
    if (typeof path !== "string" || path !== state[name] || saved === undefined) continue;
    const isIgnored = ignored.includes(property) || ignored.includes("*");
    if (isIgnored || found[name] === undefined) kept[name] = saved;
    else if (found[name] !== saved && !hasOwnDigest) state[name] = `${posix.dirname(path)}/./${posix.basename(path)}`;
  }
  return { prior: { ...prior, state }, found, kept };
}
