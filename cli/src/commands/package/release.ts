// What `package pack` and `package publish` share.
import type { NpmPackage, Release } from "@purlin/packaging/release";
import type { Context } from "../../kit/context.js";
import { flag } from "../../kit/index.js";
import { alignColumns } from "../../kit/table.js";
import { formatBytes } from "../plugin/sizes.js";
import { counted, generateFlags } from "./request.js";

export const releaseFlags = {
  binaries: flag.string("A folder with the provider's binary for each platform", { value: "DIR" }),
  registry: flag.string("The registry, in place of the configured one", { value: "URL" }),
  ...generateFlags,
};

function printPackage({ name, size, files }: NpmPackage, version: string, context: Context): void {
  const sizes = [...files.values()];
  const unpacked = formatBytes(sizes.reduce((total, bytes) => total + bytes, 0));
  context.print(`${name}@${version}: ${counted(files.size, "file")}, ${formatBytes(size)} (${unpacked} unpacked)`);
  for (const line of alignColumns([...files].map(([path, bytes]) => [formatBytes(bytes), path])))
    context.print(`  ${line}`);
}

export function printSummary({ since }: Pick<Release, "since">, context: Context): void {
  if (!since) return;
  context.print(`${counted(since.changes.length, "change")} since ${since.version}, fit for a ${since.bump} release.`);
}

/** The files, the size and the changes. */
export function printContents(release: Release, context: Context): void {
  for (const npmPackage of [release.main, ...release.platforms]) printPackage(npmPackage, release.version, context);
  printSummary(release, context);
  for (const { bump, message } of release.since?.changes ?? []) context.print(`  ${bump}: ${message}`);
}
