// The schema inside a package that Purlin generated, for the commands that only read one.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { installedPackage } from "@purlin/langhost";
import { UserError } from "../error-codes.js";

export function noSchema(what: string): UserError {
  return new UserError(`${what} carries no valid schema.json, as a package that Pulumi generated does not.`, {
    code: "package/no-schema",
    fix: "Give its plugin instead, as NAME@VERSION.",
  });
}

/** The path of that schema, if the source is such a package's folder or the name that it is installed under. */
export function generatedSchema(source: string, dir: string): string | undefined {
  const path = resolve(dir, source);
  const installed = existsSync(path) ? undefined : installedPackage(source, dir)?.folder;
  const folder = installed ?? path;
  if (existsSync(join(folder, "_resources.js"))) return join(folder, "schema.json");
  // A name with no scope may as well be a plugin's.
  if (installed && source.startsWith("@")) throw noSchema(`The installed ${source}`);
  return undefined;
}
