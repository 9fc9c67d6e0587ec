// Version constraints, in Terraform's notation or npm's.
import { UserError } from "@purlin/support";
import { maxSatisfying, rsort, valid, validRange } from "semver";

const SHOWN_VERSIONS = 5;

/** `~> 1.2` lets only its last number grow. */
function pessimisticRange(version: string): string {
  const [major = 0, minor = 0, patch] = version.split(/[.-]/).map(Number);
  return `>=${version} <${patch === undefined ? `${major + 1}.0.0` : `${major}.${minor + 1}.0`}`;
}

function toRange(constraint: string): string {
  const parts = constraint
    .split(",")
    .map((part) => part.replace(/~>\s*v?(\S+)/, (_, at: string) => pessimisticRange(at)));
  const range = validRange(parts.join(" "));
  if (range !== null) return range;
  throw new UserError(`"${constraint}" is not a version or a version constraint.`, {
    code: "terraform/bad-version",
    fix: 'Write one such as 3.7.2, "~> 3.7" or ">= 3, < 4".',
  });
}

/** The newest that fits. A prerelease fits only a constraint that names one. */
export function newestFitting(versions: readonly string[], constraint: string = "*"): string | undefined {
  return maxSatisfying(versions, toRange(constraint)) ?? undefined;
}

export function noSuchVersion(source: string, versions: readonly string[], constraint: string | undefined): UserError {
  const newest = rsort(versions.filter((version) => valid(version))).slice(0, SHOWN_VERSIONS);
  return new UserError(`${source} has no release${constraint ? ` that fits "${constraint}"` : ""} for this machine.`, {
    code: "terraform/no-such-version",
    fix: newest.length > 0 ? `Its newest are ${newest.join(", ")}.` : "Check the provider's name.",
  });
}
