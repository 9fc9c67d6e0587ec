// Which versions may follow which.
import type { Bump } from "@purlin/schema";
import { gt, inc, lt, major, minor, prerelease, rsort } from "semver";

function releases(versions: readonly string[]): string[] {
  return rsort(versions.filter((version) => prerelease(version) === null));
}

/** The release that users would upgrade from. Prereleases promise nothing, so they do not count. */
export function baselineOf(version: string, published: readonly string[]): string | undefined {
  return releases(published).find((release) => lt(release, version));
}

export function newerRelease(version: string, published: readonly string[]): string | undefined {
  return releases(published).find((release) => gt(release, version));
}

/** Below 1.0.0, npm's `^` ranges take the first number that is not 0 for the major one. */
export function smallestVersion(baseline: string, bump: Bump): string {
  if (major(baseline) > 0) return inc(baseline, bump)!;
  return inc(baseline, bump === "major" && minor(baseline) > 0 ? "minor" : "patch")!;
}

/** A prerelease of a version that is large enough is large enough. */
export function isLargeEnough(version: string, smallest: string): boolean {
  return !lt(version, `${smallest}-0`);
}
