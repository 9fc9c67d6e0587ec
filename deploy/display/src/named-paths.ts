// The paths that a run's resources name, by which `watch` tells an update's inputs from its own output.
import { isArchive, isAsset, revealSecrets, someValue, type PropertyValue } from "@purlin/protocol/values";
import type { RunRecord } from "./run-record.js";

export interface NamedPaths {
  /** Of assets and archives, and of what an unchanged resource names. */
  readonly read: string[];
  /** What a changed resource names, and so may have written. */
  readonly written: string[];
}

const PATH_INPUT = /^(source|.*(path|file|filename))$/i;

function assetPaths(value: PropertyValue): string[] {
  const paths: string[] = [];
  someValue(value, (member) => {
    if ((isAsset(member) || isArchive(member)) && member.path) paths.push(member.path);
    if (isArchive(member) && member.assets) paths.push(...assetPaths(member.assets));
    return false;
  });
  return paths;
}

/** They are as the program gave them, so they may be relative, or no path at all. */
export function namedPaths({ changes }: RunRecord): NamedPaths {
  const paths: NamedPaths = { read: [], written: [] };
  for (const { op, step } of changes) {
    paths.read.push(...assetPaths(step.new?.inputs ?? {}));
    const inputs = [step.old, step.new].flatMap((state) => Object.entries(state?.inputs ?? {}));
    for (const [key, given] of inputs) {
      const value = revealSecrets(given);
      if (PATH_INPUT.test(key) && typeof value === "string") paths[op === "same" ? "read" : "written"].push(value);
    }
  }
  return paths;
}
