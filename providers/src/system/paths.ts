// What files and directories have in common.
import { createHash } from "node:crypto";
import { lstatSync, type BigIntStats } from "node:fs";
import { dirname } from "node:path";
import type { Checked, Updated, UpdateRequest } from "@purlin/sdk-nodejs/provider/hosting";
import { ancestors, errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Origin } from "./surroundings.js";

export interface PathInputs {
  path: string;
  mode?: string | number;
}

export interface PathOutputs {
  mode: string;
  __identity: string;
  __parents: string[];
  /** The first release saved none. */
  __origin?: Origin;
  /** From an update that changes the ID. Our engine takes it out, and Pulumi's saves it. */
  __id?: string;
}

type UpdateOfPath = Pick<UpdateRequest<PathInputs, PathOutputs>, "id" | "previous" | "secretInputs">;

export const SECRET_PATH_ID = "secret-path";
const PERMISSION_BITS = 0o777;

/** Does not follow a link. Undefined when there is nothing at the path. */
export function inspect(path: string): BigIntStats | undefined {
  try {
    return lstatSync(path, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/**
 * Tells a file from another that took its place. An inode number alone is reused at once.
 * State holds these, so they have a version. One of another version matches no file, which is the safe answer.
 */
export function identityOf({ ino, birthtimeNs }: BigIntStats): string {
  return `v1:${ino}-${birthtimeNs}`;
}

export function formatMode(mode: number | bigint): string {
  return (Number(mode) & PERMISSION_BITS).toString(8).padStart(4, "0");
}

export function parseMode(mode: string | number): number {
  if (typeof mode === "number") return mode;
  return /^(0o?)?[0-7]{3}$/.test(mode) ? Number.parseInt(mode.slice(-3), 8) : Number.NaN;
}

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A refresh takes a path that has become secret out of the ID. */
export function refreshedId(id: string, secretInputs: ReadonlySet<string>): string {
  return secretInputs.has("path") ? SECRET_PATH_ID : id;
}

/** Whether an update has yet to take a path that has become secret out of the ID. */
export function showsSecretPath({ id, previous, secretInputs }: UpdateOfPath): boolean {
  return secretInputs.has("path") && id !== SECRET_PATH_ID && previous.outputs.__id === undefined;
}

export function withSafeId<Outputs extends PathOutputs>(
  { id, secretInputs }: UpdateOfPath,
  updated: Updated<Outputs>,
): Updated<Outputs> {
  if (refreshedId(id, secretInputs) === id) return updated;
  return { ...updated, outputs: { ...updated.outputs!, __id: SECRET_PATH_ID } };
}

/** The folders above it, apart from the root. */
export function ancestorsOf(path: string): string[] {
  return ancestors(dirname(path)).slice(0, -1);
}

/** `ownerNeeds` are the bits without which the provider could not look at the thing again. */
export function checkPathInputs<Inputs extends PathInputs>(inputs: Inputs, ownerNeeds: number): Checked<Inputs> {
  const refuse = (property: string, reason: string): Checked<Inputs> => ({ failures: [{ property, reason }] });
  if (inputs.path === "" || inputs.path.includes("\0")) return refuse("path", "path must not be empty or hold a NUL.");
  if (inputs.path.startsWith("~/"))
    return refuse("path", "path starts with ~, which only a shell expands. Use os.homedir().");
  if (inputs.mode === undefined) return {};
  const mode = parseMode(inputs.mode);
  if (!(mode >= 0 && mode <= PERMISSION_BITS)) return refuse("mode", 'mode must be octal, such as "0644" or 0o644.');
  if ((mode & ownerNeeds) !== ownerNeeds) {
    return refuse(
      "mode",
      `mode must give the owner at least ${formatMode(ownerNeeds)}, and ${formatMode(mode)} does not.`,
    );
  }
  return { inputs: { ...inputs, mode: formatMode(mode) } };
}

export function alreadyExists(path: string, kind: "file" | "directory"): UserError {
  return new UserError(`${path} already exists, and this resource did not make it.`, {
    code: "system/exists",
    fix:
      `Move it away, or adopt the ${kind} with the option { import: ${JSON.stringify(path)} }. ` +
      "If it is this stack's, give a renamed resource `aliases`, and a replaced one `deleteBeforeReplace`.",
  });
}
