import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The Pulumi release whose protocol, formats and API we match. */
export const PULUMI_VERSION = "3.280.0";

/** This code runs from its source in unit tests, from dist, and from the CLI's bundle. Only the root holds dist. */
function rootAbove(folder: string): string {
  return existsSync(join(folder, "dist")) || dirname(folder) === folder ? folder : rootAbove(dirname(folder));
}

const packageRoot = rootAbove(__dirname);

/** A path inside the installed package. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string }).version;
}
