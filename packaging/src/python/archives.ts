// The wheel and the source archive of a release. The same files always give the same bytes.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { normalName, type Distribution } from "@purlin/codegen";
import { zipSync } from "fflate";
import type { PackageFiles } from "../packages/source.js";
import { writeTarball } from "../release/tarball.js";

export interface Archive {
  readonly kind: "sdist" | "bdist_wheel";
  readonly fileName: string;
  readonly bytes: Uint8Array;
  readonly sha256: string;
}

export type Field = readonly [name: string, value: string];

export const SCHEMA_FILE = "schema.json";
const WHEEL_TAG = "py3-none-any";

export function metadataOf(distribution: Distribution): Field[] {
  const { name, version, summary, requiresPython, dependencies, keywords, license, urls } = distribution;
  const fields: Field[] = [
    ["Metadata-Version", "2.1"],
    ["Name", name],
    ["Version", version],
    ["Summary", summary],
    ["Keywords", keywords.join(",")],
    ["License", license ?? ""],
    ["Requires-Python", requiresPython],
    ["Description-Content-Type", "text/markdown"],
    ...dependencies.map((requirement): Field => ["Requires-Dist", requirement]),
    ...Object.entries(urls).map(([label, url]): Field => ["Project-URL", `${label}, ${url}`]),
  ];
  return fields.filter(([, value]) => value !== "");
}

function metadataText(distribution: Distribution): string {
  const lines = metadataOf(distribution).map(([name, value]) => `${name}: ${value.replace(/[\r\n]+/g, " ")}\n`);
  return `${lines.join("")}\n${distribution.readme}`;
}

function stemOf({ name, version }: Distribution): string {
  return `${normalName(name).replaceAll("-", "_")}-${version}`;
}

function archiveOf(kind: Archive["kind"], fileName: string, bytes: Uint8Array): Archive {
  return { kind, fileName, bytes, sha256: createHash("sha256").update(bytes).digest("hex") };
}

export function wheelOf(distribution: Distribution, files: PackageFiles): Archive {
  const info = `${stemOf(distribution)}.dist-info`;
  const modules = [...files].filter(([path]) => path.startsWith(`${distribution.importName}/`));
  const entries = new Map(modules.map(([path, { content }]) => [path, Buffer.from(content)]));
  entries.set(`${info}/METADATA`, Buffer.from(metadataText(distribution)));
  entries.set(
    `${info}/WHEEL`,
    Buffer.from(`Wheel-Version: 1.0\nGenerator: purlin\nRoot-Is-Purelib: true\nTag: ${WHEEL_TAG}\n`),
  );
  const record = Array.from(entries, ([path, bytes]) => {
    return `${path},sha256=${createHash("sha256").update(bytes).digest("base64url")},${bytes.length}\n`;
  });
  entries.set(`${info}/RECORD`, Buffer.from(`${record.join("")}${info}/RECORD,,\n`));
  // A zip file keeps local time, so this is the same in every zone.
  const bytes = zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1), os: 3, attrs: 0o100644 * 0x10000 });
  return archiveOf("bdist_wheel", `${stemOf(distribution)}-${WHEEL_TAG}.whl`, bytes);
}

/** It carries the schema, which the next release is compared with. */
export async function sourceArchiveOf(
  distribution: Distribution,
  files: PackageFiles,
  schema: string,
  scratch: string,
): Promise<Archive> {
  const fileName = `${stemOf(distribution)}.tar.gz`;
  const all = new Map([
    ...files,
    ["PKG-INFO", { content: metadataText(distribution) }],
    [SCHEMA_FILE, { content: schema }],
  ]);
  const { file } = await writeTarball(join(scratch, fileName), stemOf(distribution), { files: all });
  return archiveOf("sdist", fileName, readFileSync(file));
}
