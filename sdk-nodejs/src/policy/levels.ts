import { didYouMean } from "@purlin/support";
import { RunError } from "../errors.js";
import type { EnforcementLevel } from "./types.js";

export const ENFORCEMENT_LEVELS = ["advisory", "mandatory", "remediate", "disabled"] as const;

/** Starts the advisory notice of a policy that met an unknown value. */
export const NOT_CHECKED_YET = "Not checked yet:";

/** A misspelt level would otherwise travel as the protocol's default, which only warns. */
export function checkLevel(level: EnforcementLevel | undefined, owner: string): void {
  if (level === undefined || ENFORCEMENT_LEVELS.includes(level)) return;
  const fix = didYouMean(String(level), ENFORCEMENT_LEVELS) ?? `Use one of: ${ENFORCEMENT_LEVELS.join(", ")}.`;
  throw new RunError(`The enforcement level of ${owner} is "${String(level)}". ${fix}`);
}
