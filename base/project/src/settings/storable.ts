import { SETTINGS_LIMITS } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { formatValuePath, type ValuePath } from "./value-path.js";

const HALF_A_CHARACTER = /\p{Surrogate}/u;

function findFault(value: unknown, depth: number): string | undefined {
  if (depth > SETTINGS_LIMITS.depth) return `is nested more than ${SETTINGS_LIMITS.depth} levels deep`;
  if (typeof value === "string") return HALF_A_CHARACTER.test(value) ? "is not valid Unicode text" : undefined;
  if (typeof value !== "object" || value === null) return undefined;
  for (const [key, child] of Object.entries(value)) {
    const fault = findFault(key, depth) ?? findFault(child, depth + 1);
    if (fault) return fault;
  }
  return undefined;
}

/** Refuses a value that would leave the file unreadable, for us or for Pulumi. */
export function checkStorable(path: ValuePath, value: unknown): void {
  const fault = findFault(path, 0) ?? findFault(value, path.length);
  if (!fault) return;
  const subject = path.length === 0 ? "A setting" : `The value of ${formatValuePath(path)}`;
  throw new UserError(`${subject} ${fault}, so nothing was saved.`, { code: "file/unstorable" });
}
