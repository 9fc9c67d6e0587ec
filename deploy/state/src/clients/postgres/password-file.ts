import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { userHome, type StateContext } from "@purlin/support";
import { readLines } from "./settings.js";

const GROUP_AND_OTHER_BITS = 0o077;

/** A backslash escapes a colon or itself. */
function fieldsOf(line: string): string[] {
  return [...`${line}:`.matchAll(/((?:\\.|[^\\:])*):/g)].map(([, field]) => field!);
}

const unescaped = (field: string): string => field.replace(/\\(.)/g, "$1");

/** The password of the first line of `.pgpass` that matches the host, port, database and user. */
export function passwordFromFile(
  path: string | undefined,
  login: readonly string[],
  { env, cwd, notice }: StateContext,
): string | undefined {
  const file = path ? resolve(cwd, path) : join(userHome(env), ".pgpass");
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  if (process.platform !== "win32" && (stats.mode & GROUP_AND_OTHER_BITS) !== 0) {
    notice?.(`${file} is not used, because others may read it. Give it the mode 0600.`);
    return undefined;
  }
  const matches = (fields: string[]): boolean =>
    fields.length > login.length &&
    login.every((value, index) => fields[index] === "*" || unescaped(fields[index]!) === value);
  const password = readLines(file).map(fieldsOf).find(matches)?.[login.length];
  return password && unescaped(password);
}
