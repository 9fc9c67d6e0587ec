// Version constraints, as OpenTofu reads them. What it would refuse may still be a range in npm's notation.
import { cmp, maxSatisfying, parse, prerelease, rsort, valid, validRange, type Operator } from "semver";
import { UserError } from "../error-codes.js";

const SHOWN_VERSIONS = 5;
const CONDITION = /^(=|!=|[<>]=?|~>)?\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(-[\w.-]+)?(\+[\w.-]+)?$/;

interface Bound {
  readonly operator: Operator;
  readonly version: string;
}

/** A number that is left out is 0. `~>` lets the last of three numbers grow, or else the second. */
function parseCondition(text: string): Bound[] | undefined {
  const match = CONDITION.exec(text.trim());
  if (!match) return undefined;
  const [, operator = "=", majorText, minorText = "0", patchText, label = ""] = match;
  const [major, minor] = [Number(majorText), Number(minorText)];
  const version = valid(`${major}.${minor}.${Number(patchText ?? 0)}${label}`);
  if (version === null) return undefined;
  if (operator !== "~>") return [{ operator: operator as Operator, version }];
  const end = patchText === undefined ? `${major + 1}.0.0` : `${major}.${minor + 1}.0`;
  return [
    { operator: ">=", version },
    { operator: "<", version: end },
  ];
}

/** A prerelease fits only a constraint that names exactly it. */
function fits(version: string, bounds: readonly Bound[]): boolean {
  const isAllowed = prerelease(version) === null || bounds.some(({ operator }) => operator === "=");
  return isAllowed && bounds.every((bound) => cmp(version, bound.operator, bound.version));
}

export function newestFitting(versions: readonly string[], constraint: string = ""): string | undefined {
  const parts = constraint.split(",").filter((part) => part.trim() !== "");
  const conditions = parts.map(parseCondition);
  if (conditions.every((bounds) => bounds !== undefined)) {
    return rsort(versions.filter((version) => parse(version) && fits(version, conditions.flat())))[0];
  }
  const range = parts.length === 1 && !constraint.includes("~>") ? validRange(constraint) : null;
  if (range !== null) return maxSatisfying(versions, range) ?? undefined;
  throw new UserError(`"${constraint}" is not a version or a version constraint.`, {
    code: "terraform/bad-version",
    fix: 'Write one such as 3.7.2, "~> 3.7" or ">= 3, < 4".',
  });
}

export function noSuchVersion(source: string, versions: readonly string[], constraint: string | undefined): UserError {
  const newest = rsort(versions.filter((version) => valid(version))).slice(0, SHOWN_VERSIONS);
  return new UserError(`${source} has no release${constraint ? ` that fits "${constraint}"` : ""} for this machine.`, {
    code: "terraform/no-such-version",
    fix: newest.length > 0 ? `Its newest are ${newest.join(", ")}.` : "Check the provider's name.",
  });
}
