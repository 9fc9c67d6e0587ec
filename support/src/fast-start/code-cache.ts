// One file with V8's compiled code for many modules: a JSON index, its length before it, and the code after it.
import { closeSync, fsyncSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export interface CachedModule {
  /** Tells whether the source file is still the one that was compiled. */
  readonly stamp: string;
  /** Where each of its relative imports led. */
  readonly imports: Record<string, string>;
  readonly code: Buffer;
}

type IndexEntry = [file: string, stamp: string, imports: Record<string, string>, codeLength: number];

const HEADER_BYTES = 4;

/** A cache that is missing or cut short is empty. */
export function readCodeCache(path: string): Map<string, CachedModule> {
  const modules = new Map<string, CachedModule>();
  try {
    const bytes = readFileSync(path);
    let offset = HEADER_BYTES + bytes.readUInt32LE(0);
    for (const [file, stamp, imports, length] of JSON.parse(
      bytes.toString("utf8", HEADER_BYTES, offset),
    ) as IndexEntry[]) {
      modules.set(file, { stamp, imports, code: bytes.subarray(offset, offset + length) });
      offset += length;
    }
    return offset === bytes.length ? modules : new Map();
  } catch {
    return new Map();
  }
}

/** Does nothing where the folder cannot be written. `collect` is called only where it can, since it takes time. */
export function writeCodeCache(path: string, collect: () => ReadonlyMap<string, CachedModule>): void {
  const temporary = `${path}.${process.pid}`;
  let descriptor: number;
  try {
    mkdirSync(dirname(path), { recursive: true });
    descriptor = openSync(temporary, "w");
  } catch {
    return;
  }
  try {
    const modules = [...collect()];
    const entries = modules.map(([file, { stamp, imports, code }]): IndexEntry => [file, stamp, imports, code.length]);
    const index = Buffer.from(JSON.stringify(entries));
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(index.length);
    writeFileSync(descriptor, Buffer.concat([header, index, ...modules.map(([, { code }]) => code)]));
    // V8 trusts the code that it is given, so a power cut must not leave half of it under the real name.
    fsyncSync(descriptor);
    renameSync(temporary, path);
  } catch {
    rmSync(temporary, { force: true });
  } finally {
    closeSync(descriptor);
  }
}
