import { type SourceLocation } from "@purlin/support";
import { UserError } from "../error-codes.js";

/** Turns `size` into `project:size`, and the old `aws:config:region` into `aws:region`. */
export function fullKey(key: string, project: string, at?: SourceLocation): string {
  const parts = key.split(":");
  if (parts.length === 1) parts.unshift(project);
  if (parts.length === 3 && parts[1] === "config") parts.splice(1, 1);
  if (parts.length === 2 && !parts.includes("")) return parts.join(":");
  throw new UserError(`${JSON.stringify(key)} is not a valid config key.`, {
    code: "config/invalid-key",
    at,
    fix: "Write it as NAME or NAMESPACE:NAME.",
  });
}

/** A key as a user of this project would type it. */
export function shortKey(key: string, project: string): string {
  return key.startsWith(`${project}:`) ? key.slice(project.length + 1) : key;
}
