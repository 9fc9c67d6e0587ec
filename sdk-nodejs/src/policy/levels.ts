import { ENFORCEMENT_LEVELS } from "@purlin/protocol/policy-levels";
import { didYouMean } from "@purlin/support";
import { RunError } from "../errors.js";
import type { EnforcementLevel } from "./types.js";

/** A misspelt level would otherwise travel as the protocol's default, which only warns. */
export function checkLevel(level: EnforcementLevel | undefined, owner: string): void {
  if (level === undefined || ENFORCEMENT_LEVELS.includes(level)) return;
  const fix = didYouMean(String(level), ENFORCEMENT_LEVELS) ?? `Use one of: ${ENFORCEMENT_LEVELS.join(", ")}.`;
  throw new RunError(`The enforcement level of ${owner} is "${String(level)}". ${fix}`);
}
