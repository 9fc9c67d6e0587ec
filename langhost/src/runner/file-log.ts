// Tells `purlin watch` which files the program reads and writes. Imports are among them, also those that fail.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const FUNCTIONS = {
  read: ["readFile", "readFileSync", "createReadStream", "readdir", "readdirSync"],
  wrote: ["writeFile", "writeFileSync", "appendFile", "appendFileSync", "createWriteStream"],
  // How the loader looks for an import.
  sought: ["statSync"],
};

function pathOf(given: unknown): string | undefined {
  if (given instanceof URL) return given.protocol === "file:" ? fileURLToPath(given) : undefined;
  return typeof given === "string" ? resolve(given) : undefined;
}

export const fileLogLine = (use: string, path: string): string => `${JSON.stringify([use, path])}\n`;

/** Each line is written at once, since the process may be killed. */
export function logFileUse(log: string): void {
  const descriptor = fs.openSync(log, "a");
  const logged = new Set<string>();
  const note = (use: string, path: string | undefined): void => {
    if (path === undefined) return;
    const line = fileLogLine(use, path);
    if (logged.has(line)) return;
    logged.add(line);
    fs.writeSync(descriptor, line);
  };
  for (const [use, names] of Object.entries(FUNCTIONS)) {
    const handler: ProxyHandler<() => unknown> = {
      apply(original, self, args): unknown {
        note(use, pathOf(args[0]));
        return Reflect.apply(original, self, args);
      },
    };
    for (const owner of [fs, fs.promises]) {
      const present = names.filter((name) => name in owner);
      for (const name of present) Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), handler));
    }
  }
  syncBuiltinESMExports();
  // Node's own loader does not read every module through these functions.
  process.on("exit", () => Object.keys(require.cache).forEach((file) => note("read", file)));
}
