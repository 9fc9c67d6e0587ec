import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The Pulumi release whose protocol, formats and API we match. */
export const PULUMI_VERSION = "3.248.0";

// This file runs from support/src in unit tests, and two folders below dist everywhere else.
const sourceOrDist = dirname(dirname(__dirname));
const packageRoot = basename(sourceOrDist) === "dist" ? dirname(sourceOrDist) : sourceOrDist;

/** A path inside the installed package, such as `packagePath("dist/langhost/src/cmd/run.js")`. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string }).version;
}
