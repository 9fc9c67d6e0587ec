import path from "node:path";
import type { Contents } from "./contents.js";

export interface Member extends Contents {
  readonly name: string;
}

const BLOCK = 512;
const NAME_SIZE = 100;
const PREFIX_SIZE = 155;
const LARGEST_PLAIN_SIZE = 8 ** 11 - 1;
const FILE_MODE = 0o600;

const OFFSETS = {
  name: 0,
  mode: 100,
  uid: 108,
  gid: 116,
  size: 124,
  time: 136,
  checksum: 148,
  type: 156,
  magic: 257,
  major: 329,
  minor: 337,
  prefix: 345,
};

/**
 * The tar stream that Go's `archive/tar` writes for files with mode 0600 and no times or owners, byte for byte.
 * No library for Node makes the same choices for long and non-ASCII names, and one other byte is another hash.
 */
export async function* goTar(members: AsyncIterable<Member>): AsyncIterable<Uint8Array> {
  const seen = new Set<string>();
  for await (const { name, size, chunks } of members) {
    if (seen.has(name)) continue;
    seen.add(name);
    yield* headers(name, size);
    let written = 0;
    for await (const chunk of chunks) {
      written += chunk.length;
      yield chunk;
    }
    if (written !== size) throw new Error(`${name} changed while it was read.`);
    yield padding(size);
  }
  yield Buffer.alloc(2 * BLOCK);
}

function padding(size: number): Buffer {
  return Buffer.alloc((BLOCK - (size % BLOCK)) % BLOCK);
}

function toAscii(text: string): string {
  return text.replaceAll(/[^\p{ASCII}]/gu, "");
}

function headers(name: string, size: number): Buffer[] {
  const isShort = toAscii(name) === name && name.length <= NAME_SIZE;
  const plain = isShort ? { name, prefix: "" } : splitName(name);
  if (plain && size <= LARGEST_PLAIN_SIZE) return [fileHeader(plain.name, plain.prefix, size)];

  const isHuge = size > LARGEST_PLAIN_SIZE;
  const records = Buffer.from(
    (isShort ? "" : paxRecord("path", name)) + (isHuge ? paxRecord("size", String(size)) : ""),
  );
  const cut = name.lastIndexOf("/") + 1;
  const paxName = toAscii(path.posix.join(name.slice(0, cut), "PaxHeaders.0", name.slice(cut)));
  const paxHeader = seal(header(paxName.slice(0, NAME_SIZE).replace(/\/+$/, ""), 0, records.length, "x"));
  return [paxHeader, records, padding(records.length), fileHeader(shorten(toAscii(name)), "", isHuge ? 0 : size)];
}

/** A long ASCII name fits the plain header when a slash divides it into two short parts. */
function splitName(name: string): { name: string; prefix: string } | undefined {
  const slash = name.slice(0, PREFIX_SIZE + 1).lastIndexOf("/");
  const rest = name.slice(slash + 1);
  const fits = toAscii(name) === name && slash > 0 && rest.length > 0 && rest.length <= NAME_SIZE;
  return fits ? { name: rest, prefix: name.slice(0, slash) } : undefined;
}

/** A name that is cut short must not end in a slash, or it would look like a folder. */
function shorten(name: string): string {
  return name.length > NAME_SIZE ? name.slice(0, NAME_SIZE).replace(/\/(\/*)$/, "\0$1") : name;
}

/** A record begins with its own length, digits included. */
function paxRecord(key: string, value: string): string {
  const body = ` ${key}=${value}\n`;
  const bytes = Buffer.byteLength(body);
  const guess = bytes + String(bytes).length;
  return `${bytes + String(guess).length}${body}`;
}

function fileHeader(name: string, prefix: string, size: number): Buffer {
  const block = header(name, FILE_MODE, size, "0");
  writeOctal(block, OFFSETS.major, 7, 0);
  writeOctal(block, OFFSETS.minor, 7, 0);
  block.write(prefix, OFFSETS.prefix);
  return seal(block);
}

function header(name: string, mode: number, size: number, type: string): Buffer {
  const block = Buffer.alloc(BLOCK);
  block.write(name, OFFSETS.name);
  writeOctal(block, OFFSETS.mode, 7, mode);
  writeOctal(block, OFFSETS.uid, 7, 0);
  writeOctal(block, OFFSETS.gid, 7, 0);
  writeOctal(block, OFFSETS.size, 11, size);
  writeOctal(block, OFFSETS.time, 11, 0);
  block.write(type, OFFSETS.type);
  block.write(["ustar", "00"].join("\0"), OFFSETS.magic);
  return block;
}

function seal(block: Buffer): Buffer {
  block.fill(" ", OFFSETS.checksum, OFFSETS.type);
  const sum = block.reduce((total, byte) => total + byte, 0);
  writeOctal(block, OFFSETS.checksum, 6, sum);
  return block;
}

function writeOctal(block: Buffer, offset: number, digits: number, value: number): void {
  block.write(`${value.toString(8).padStart(digits, "0")}\0`, offset);
}
