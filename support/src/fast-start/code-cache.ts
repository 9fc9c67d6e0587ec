// One file with V8's compiled code for many modules: a JSON index, its length before it, and the code after it.
import {
  closeSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";

export interface CachedModule {
  /** Tells whether the source file is still the one that was compiled. */
  readonly stamp: string;
  /** Where each of its relative imports led. */
  readonly imports: Record<string, string>;
  readonly code: () => Buffer;
}

type IndexEntry = [file: string, stamp: string, imports: Record<string, string>, codeLength: number];

const HEADER_BYTES = 4;

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  if (readSync(descriptor, bytes, 0, length, position) !== length) throw new Error("The code cache is cut short.");
  return bytes;
}

function readIndex(descriptor: number): Map<string, CachedModule> {
  const { size } = fstatSync(descriptor);
  const indexBytes = Math.min(readAt(descriptor, 0, HEADER_BYTES).readUInt32LE(), size);
  const index = JSON.parse(readAt(descriptor, HEADER_BYTES, indexBytes).toString()) as IndexEntry[];
  const modules = new Map<string, CachedModule>();
  let end = HEADER_BYTES + indexBytes;
  for (const [file, stamp, imports, length] of index) {
    const start = end;
    modules.set(file, { stamp, imports, code: () => readAt(descriptor, start, length) });
    end += length;
  }
  return end === size ? modules : new Map();
}

function format(modules: ReadonlyMap<string, CachedModule>): Buffer {
  const codes = [...modules.values()].map(({ code }) => code());
  const entries = [...modules].map(([file, { stamp, imports }], at): IndexEntry => [
    file,
    stamp,
    imports,
    codes[at]!.length,
  ]);
  const index = Buffer.from(JSON.stringify(entries));
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(index.length);
  return Buffer.concat([header, index, ...codes]);
}

/** A command needs a small part of the file, so it stays open, and each module's code is read when it is asked for. */
export class CodeCache {
  private modules = new Map<string, CachedModule>();
  private descriptor: number | undefined;

  constructor(private readonly path: string) {
    try {
      this.descriptor = openSync(path, "r");
      this.modules = readIndex(this.descriptor);
    } catch {
      // A cache that is missing or cut short is empty.
    }
  }

  get(file: string): CachedModule | undefined {
    return this.modules.get(file);
  }

  /** Does nothing where the folder cannot be written. Once it has saved, this object is empty. */
  saveWith(fresh: ReadonlyMap<string, CachedModule>): void {
    const temporary = `${this.path}.${process.pid}`;
    let output: number;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      output = openSync(temporary, "w");
    } catch {
      return;
    }
    try {
      writeFileSync(output, format(new Map([...this.modules, ...fresh])));
      // V8 trusts the code that it is given, so a power cut must not leave half of it under the real name.
      fsyncSync(output);
      // Windows does not replace a file that is open.
      this.close();
      renameSync(temporary, this.path);
    } catch {
      rmSync(temporary, { force: true });
    } finally {
      closeSync(output);
    }
  }

  private close(): void {
    this.modules.clear();
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
