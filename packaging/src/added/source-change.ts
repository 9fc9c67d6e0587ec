// The slow part of telling whether an SDK is stale: its source is read, inferred or started.
import { resolve } from "node:path";
import { diffPackages, type Change } from "@purlin/schema";
import { loadPackage } from "../packages/load.js";
import { statsOf } from "../packages/paths.js";
import type { FoundSchema } from "../packages/source.js";
import { findSchema } from "../packages/sources.js";
import { requestFor, type Entry, type Surroundings } from "./entries.js";
import { withGivenName } from "./linkers/index.js";
import { generatedModel } from "./sdk-model.js";
import { isOnDisk, schemaDigestOf, type Stamp } from "./stamp.js";

export interface SourceComparison {
  readonly found?: FoundSchema;
  /** Nothing when the SDK is current. */
  readonly reason?: string;
}

/** Comments may be inferred differently by another Purlin, and the others are facts of the provider's code. */
const NOT_IN_THE_SDK = ["documentation", "updates", "upgrades"];

/** The first release differs in what it took as required. */
function countsForInferred({ kind }: Change, stamp: Stamp | undefined): boolean {
  return stamp ? !NOT_IN_THE_SDK.includes(kind) : ["added", "removed", "renamed", "type"].includes(kind);
}

export async function compareWithSource(
  entry: Entry,
  stamp: Stamp | undefined,
  surroundings: Surroundings,
): Promise<SourceComparison> {
  if (!isOnDisk(entry)) return {};
  const request = requestFor(entry, surroundings);
  const found = await findSchema(request);
  const changed = `${entry.record.source} has changed`;
  const digest = schemaDigestOf(found);
  if (stamp?.schemaDigest !== undefined && stamp.schemaDigest === digest) return { found };
  const isFile = statsOf(resolve(request.dir, request.source))?.isFile();
  if (stamp && isFile) return { found, reason: changed };

  const loaded = await loadPackage({ ...request, references: [] }, async () => found);
  const { model, version } = await withGivenName(loaded, entry);
  const made = await generatedModel(entry);
  if (!made) return { found, reason: "its schema.json is missing or damaged" };
  if (version !== made.version) return { found, reason: `${entry.record.source} now has version ${version}` };
  const { changes } = diffPackages(made, model);
  const [first] = isFile ? changes : changes.filter((change) => countsForInferred(change, stamp));
  return { found, reason: first && `${changed}. ${first.message.slice(0, -1)}` };
}
