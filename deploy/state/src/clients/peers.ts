// Cloud and database clients are optional peer dependencies.
import { createRequire } from "node:module";
import { findOptionalPackage, resolveFrom, type StateContext } from "@purlin/support";
import { UserError } from "../error-codes.js";

/** Names all that are missing at once. `purpose` is what needs them, such as `s3://`. */
export function requirePeers(names: readonly string[], purpose: string, context: StateContext): void {
  const missing = names.filter((name) => !findOptionalPackage(name, context.cwd));
  if (missing.length === 0) return;
  throw new UserError(`${purpose} needs a client that is not installed: ${missing.join(" and ")}.`, {
    code: "backend/missing-client",
    fix: `Run \`npm install ${missing.join(" ")}\` in the project.`,
  });
}

/** The first of `names` that the installed release of the client depends on. */
export function findDependency(
  client: string,
  names: readonly string[],
  purpose: string,
  context: StateContext,
): string {
  requirePeers([client], purpose, context);
  const found = names.find((name) => resolveFrom(findOptionalPackage(client, context.cwd)!, name));
  if (found) return found;
  throw new UserError(`The installed ${client} is not one that Purlin can use: it lacks ${names[0]}.`, {
    code: "backend/missing-client",
    fix: `Run \`npm install ${client}\` in the project.`,
  });
}

/** With more than one name, loads a dependency of the client: each is looked up from the one before. */
export function loadPeer<Module>(
  names: readonly [string, ...string[]],
  purpose: string,
  context: StateContext,
): Module {
  const [client, ...dependencies] = names;
  requirePeers([client], purpose, context);
  let file = findOptionalPackage(client, context.cwd)!;
  for (const dependency of dependencies) file = createRequire(file).resolve(dependency);
  return createRequire(file)(file) as Module;
}
