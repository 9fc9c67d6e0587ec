import { UserError } from "./error-codes.js";
import { type SourceLocation } from "./index.js";

const LONGEST_NAME = 100;

/** Project and stack names become parts of paths and URNs. */
export function isValidName(name: string): boolean {
  return name.length <= LONGEST_NAME && /^[\w.-]+$/.test(name) && name !== "." && name !== "..";
}

export function checkName(kind: "project" | "stack", name: string, source?: { readonly at: SourceLocation }): string {
  if (isValidName(name)) return name;
  throw new UserError(`${JSON.stringify(name)} is not a valid ${kind} name.`, {
    code: `${kind}/invalid-name`,
    at: source?.at,
    fix: `Use 1 to ${LONGEST_NAME} letters, digits, hyphens, underscores and dots.`,
  });
}
