// Whether an added SDK is what its source and flags would give now. Every update asks, so it mostly costs a few `stat`s.
import { join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Project } from "@purlin/project";
import { isUserError, pulumiHome } from "@purlin/support";
import { cacheKeyOf, readJsonCache, writeJsonCache } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { statsOf } from "../packages/paths.js";
import type { FoundSchema } from "../packages/source.js";
import {
  describeSource,
  entriesOf,
  folderOf,
  isForeign,
  isGenerated,
  sdkManifest,
  type Entry,
  type Surroundings,
} from "./entries.js";
import { ownersBehind, projectOwner } from "./owners.js";
import { filesAt, filesDigestOf, flagFiles, isOnDisk, readStamp, STAMP_FILE, type Stamp } from "./stamp.js";

export type Freshness =
  | { readonly status: "current" | "missing" | "foreign" }
  /** `unknown` is for a source that cannot be read now. */
  | { readonly status: "stale" | "unknown"; readonly reason: string };

/** The files that an SDK was last found current with, as they were then. */
interface Verdict {
  readonly sourceFiles: readonly string[] | undefined;
  readonly fingerprint: string;
}

const CURRENT: Freshness = { status: "current" };

function verdictFile(entry: Entry, { env }: Surroundings): string {
  const home = pulumiHome({ env, cwd: entry.owner.dir });
  return join(home, "purlin", "checked-sdks", `${cacheKeyOf(folderOf(entry)).slice(0, 32)}.json`);
}

function filesBehind(entry: Entry, sourceFiles: readonly string[] | undefined): string[] {
  const source = sourceFiles ?? (isOnDisk(entry) ? filesAt(resolve(entry.owner.dir, entry.record.source)) : []);
  return [...source, ...flagFiles(entry)];
}

function fingerprintOf(entry: Entry, sourceFiles: readonly string[] | undefined): string {
  const own = [STAMP_FILE, "schema.json"].map((name) => join(folderOf(entry), name));
  const stats = [...own, ...filesBehind(entry, sourceFiles)].map((file) => {
    const { size, ctimeMs } = statsOf(file) ?? {};
    return [file, size, ctimeMs];
  });
  return cacheKeyOf([describeSource(entry.record), entry.options, stats]);
}

/** `since` is when the source was read. An edit after that has not been seen. */
export function rememberAsCurrent(
  entry: Entry,
  found: FoundSchema | undefined,
  place: Surroundings,
  since: number,
): void {
  const sourceFiles = found?.files;
  if (filesBehind(entry, sourceFiles).some((file) => (statsOf(file)?.ctimeMs ?? 0) > since)) return;
  writeJsonCache(verdictFile(entry, place), { sourceFiles, fingerprint: fingerprintOf(entry, sourceFiles) });
}

function recordChange(entry: Entry, stamp: Stamp): string | undefined {
  const source = describeSource(entry.record);
  if (stamp.source !== source) return `it was made from ${stamp.source}, and its source is now ${source}`;
  if (stamp.downloadUrl !== entry.record.pluginDownloadURL) return "its pluginDownloadURL has changed";
  return isDeepStrictEqual(stamp.flags, entry.options) ? undefined : "its flags have changed";
}

/** An SDK of the first release has no stamp, but its version tells of an upgrade. */
function versionChange(entry: Entry): string | undefined {
  const { source, version, parameters } = entry.record;
  const ofSource = source === "terraform-provider" ? parameters[1] : parameters.length === 0 && version;
  const wanted = (entry.options.version ?? (ofSource || "")).replace(/^v/, "");
  const made = sdkManifest(entry)?.version;
  const differs = /^\d+\.\d+\.\d+\S*$/.test(wanted) && made !== wanted && made !== "0.0.0";
  return differs ? `it has version ${made}, and ${wanted} is asked for` : undefined;
}

async function compareWithFiles(entry: Entry, stamp: Stamp | undefined, place: Surroundings): Promise<Freshness> {
  const startedAt = Date.now();
  if (stamp && stamp.filesDigest !== filesDigestOf(entry)) {
    return { status: "stale", reason: "its overlay or a schema that it refers to has changed" };
  }
  try {
    const { compareWithSource } = await import("./source-change.js");
    const { found, reason } = await compareWithSource(entry, stamp, place);
    if (reason !== undefined) return { status: "stale", reason };
    rememberAsCurrent(entry, found, place, startedAt);
    return CURRENT;
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { status: "unknown", reason: error.problem };
  }
}

/** With `thorough`, no earlier verdict is trusted. */
export async function freshnessOf(entry: Entry, place: Surroundings, thorough: boolean): Promise<Freshness> {
  if (isForeign(entry)) return { status: "foreign" };
  if (!isGenerated(entry)) return { status: "missing" };
  const stamp = readStamp(entry);
  const reason = stamp ? recordChange(entry, stamp) : versionChange(entry);
  if (reason !== undefined) return { status: "stale", reason };
  if (!isOnDisk(entry) && stamp?.filesDigest === undefined) return CURRENT;
  const verdict = thorough ? undefined : readJsonCache<Verdict>(verdictFile(entry, place));
  if (verdict && verdict.fingerprint === fingerprintOf(entry, verdict.sourceFiles)) return CURRENT;
  return compareWithFiles(entry, stamp, place);
}

/** A missing SDK fails the program's import, and a provider that cannot be read fails when it is started. */
export async function refuseStaleSdks(project: Project, env: NodeJS.ProcessEnv): Promise<void> {
  const problems: string[] = [];
  for (const owner of ownersBehind(projectOwner(project))) {
    for (const entry of entriesOf(owner)) {
      const freshness = await freshnessOf(entry, { env, log() {} }, false);
      if (freshness.status !== "stale") continue;
      problems.push(`The SDK in ${relative(project.dir, folderOf(entry))} is stale: ${freshness.reason}.`);
    }
  }
  if (problems.length === 0) return;
  throw new UserError(problems.join("\n"), { code: "package/stale", fix: "Run `purlin install`." });
}
