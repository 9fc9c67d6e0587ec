// The server is a package of its own, so that those who only deploy do not install it.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { ServerPackage, StorageOptions } from "@purlin/server/options";
import { findOptionalPackage, packagePath, packageVersion } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import type { Context } from "../../kit/context.js";
import { flag } from "../../kit/index.js";

const PACKAGE = "purlin-server";

export const storageFlags = {
  data: flag.string("Keep everything in an SQLite database in this folder", { value: "FOLDER" }),
  database: flag.string("Use PostgreSQL instead. PURLIN_SERVER_DATABASE also sets it", { value: "URL" }),
  masterKey: flag.string("The master key's file or key service. By default, master.key in --data", {
    value: "FILE|URL",
  }),
};

export function storageOptions(
  { data, database, masterKey }: Readonly<Partial<Record<keyof typeof storageFlags, string>>>,
  { env, cwd }: Context,
): StorageOptions {
  return { data: data && resolve(cwd, data), database: database || env.PURLIN_SERVER_DATABASE, masterKey, env, cwd };
}

export function loadServer({ cwd }: Context): ServerPackage {
  const version = packageVersion();
  const inClone = packagePath("server", "dist", "index.js");
  const file = existsSync(inClone) ? inClone : findOptionalPackage(PACKAGE, cwd);
  const server = file ? (createRequire(file)(file) as { server?: ServerPackage }).server : undefined;
  if (server?.version === version) return server;
  const problem = server ? `is version ${server.version}, not ${version}` : "is not installed";
  throw new UserError(`The server is the separate package ${PACKAGE}, which ${problem}.`, {
    code: "cli/missing-server",
    fix:
      `In a clone of Purlin ${version}, run \`npm run setup\` and \`npm pack ./server/dist\`.\n` +
      `Then run \`npm install PATH/${PACKAGE}-${version}.tgz\` where Purlin is installed.`,
  });
}
