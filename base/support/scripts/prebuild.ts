// A bundle that holds Purlin has no package.json of ours to read.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export function prebuild(): void {
  const { version } = JSON.parse(readFileSync(join(__dirname, "../../../package.json"), "utf8")) as { version: string };
  writeFileSync(join(__dirname, "../src/version.built.js"), `exports.VERSION = ${JSON.stringify(version)};\n`);
}
