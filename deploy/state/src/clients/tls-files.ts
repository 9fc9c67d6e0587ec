import { resolve } from "node:path";
import { type StateContext } from "@purlin/support";
import { readIfPresent } from "@purlin/support/files";
import { UserError } from "../error-codes.js";

/** A certificate or key that a setting names. One that is missing must not leave the default trust in its place. */
export function readTlsFile(setting: string, path: string | undefined, { cwd }: StateContext): Buffer | undefined {
  if (!path) return undefined;
  const bytes = readIfPresent(resolve(cwd, path));
  if (bytes) return bytes;
  throw new UserError(`${setting} names ${resolve(cwd, path)}, which does not exist.`, { code: "backend/credentials" });
}
