// Refuses a version that would surprise the users of earlier ones.
import { diffPackages, type Change, type PackageModel, type SchemaDiff } from "@purlin/schema";
import { eq } from "semver";
import { UserError } from "../error-codes.js";
import type { PackageManifest } from "../packages/package-manifest.js";
import { executableName, platformPackage, PLATFORMS, pulumiName } from "../packed/platforms.js";
import { lostOverlayExports } from "./overlay-exports.js";
import type { PublishedPackage } from "./published.js";
import { isLargeEnough, newerRelease, smallestVersion } from "./release-rules.js";

export interface ChangesSince extends SchemaDiff {
  readonly version: string;
}

const MOST_CHANGES_SHOWN = 20;

export function checkIsNew({ name, version }: PackageManifest, published: readonly string[]): void {
  if (!published.some((other) => eq(other, version))) return;
  throw new UserError(`${name}@${version} is already published.`, {
    code: "package/version-taken",
    fix: "Raise the version in the schema, or in the provider's package.json, or pass --version.",
  });
}

export function checkIsNewest({ name, version }: PackageManifest, published: readonly string[]): void {
  const newer = newerRelease(version, published);
  if (!newer) return;
  throw new UserError(`${name}@${newer} is already published, and ${version} would replace it as "latest".`, {
    code: "package/version-too-small",
    fix: "Raise the version, or pass --tag to publish a fix for an older line.",
  });
}

function usesPublishedSdk({ dependencies, peerDependencies }: PackageManifest): boolean {
  return "@pulumi/pulumi" in { ...dependencies, ...peerDependencies };
}

/** What the earlier package gave its users beside its schema, such as a forgotten flag would take away. */
function losses(before: PackageManifest, after: PackageManifest, provider: string): string[] {
  const lost: string[] = [];
  if (usesPublishedSdk(before) && !usesPublishedSdk(after)) lost.push("is no longer for --runtime @pulumi/pulumi");
  const commands = Object.keys(before.bin ?? {}).filter((command) => !command.startsWith(executableName("")));
  for (const command of commands) if (!after.bin?.[command]) lost.push(`no longer has the command ${command}`);
  const hasPlugin = ({ bin }: PackageManifest): boolean => bin?.[executableName(provider)] !== undefined;
  if (hasPlugin(before) && !hasPlugin(after)) return [...lost, "no longer carries its plugin"];
  const platformsOf = ({ name, optionalDependencies = {} }: PackageManifest): string[] => {
    return PLATFORMS.filter((platform) => platformPackage(name, platform) in optionalDependencies).map(pulumiName);
  };
  const kept = platformsOf(after);
  const dropped = kept.length > 0 ? platformsOf(before).filter((platform) => !kept.includes(platform)) : [];
  return [...lost, ...dropped.map((platform) => `no longer has a binary for ${platform}`)];
}

export function changesSince(
  before: PublishedPackage,
  { manifest, model, declarations }: PublishedPackage & { readonly model: PackageModel },
): ChangesSince | undefined {
  if (!before.model) return undefined;
  const gone = [
    ...losses(before.manifest, manifest, model.name),
    ...lostOverlayExports(before.declarations, declarations),
  ];
  const lost = gone.map((loss): Change => {
    return { bump: "major", kind: "package", pointer: "", message: `The package ${loss}.` };
  });
  const changes = [...lost, ...diffPackages(before.model, model).changes];
  return { version: before.manifest.version, bump: changes[0]?.bump ?? "patch", changes };
}

export function listChanges(changes: readonly Change[]): string {
  const lines = changes.slice(0, MOST_CHANGES_SHOWN).map(({ message }) => `\n  ${message}`);
  const more = changes.length - lines.length;
  return lines.join("") + (more > 0 ? `\n  And ${more} more.` : "");
}

/** No version is large enough for this: its users could not even delete what they have. */
export function checkReadsSavedState({ changes, version }: ChangesSince): void {
  const lost = changes.filter(({ kind }) => kind === "upgrades");
  if (lost.length === 0) return;
  throw new UserError(`This release would refuse the state that ${version} saved.${listChanges(lost)}`, {
    code: "package/strands-state",
    fix: "Put the steps back. One that is no longer needed may return what it is given.",
  });
}

export function checkIsLargeEnough(version: string, { bump, changes, version: baseline }: ChangesSince): void {
  const smallest = smallestVersion(baseline, bump);
  if (isLargeEnough(version, smallest)) return;
  const kind = bump === "major" ? "breaking changes" : "additions";
  const problem = `The version ${version} is too small: the ${kind} since ${baseline} need a ${bump} release.`;
  throw new UserError(problem + listChanges(changes.filter((change) => change.bump === bump)), {
    code: "package/version-too-small",
    fix: `Publish it as ${smallest} or later.`,
  });
}
