// Only this machine's binary can be started. The first bytes of the others tell whether they could be.
import { closeSync, openSync, readSync } from "node:fs";
import { pulumiName, type Platform } from "../packed/platforms.js";

const HEADER_BYTES = 4096;
const ELF_CPUS: Record<number, string> = { 0x3e: "x64", 0xb7: "arm64" };
const MACH_CPUS: Record<number, string> = { 0x01000007: "x64", 0x0100000c: "arm64" };
const PE_CPUS: Record<number, string> = { 0x8664: "x64", 0xaa64: "arm64" };
const OTHER_CPU = "other";

function readHeader(file: string): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, header);
  } finally {
    closeSync(descriptor);
  }
  return header;
}

/** A script, and a binary for both kinds of Mac, fit what is `wanted`. */
function builtFor(header: Buffer, wanted: Platform): Platform | undefined {
  const magic = header.toString("hex", 0, 4);
  if (magic.startsWith("2321")) return wanted;
  if (magic === "7f454c46") return { os: "linux", cpu: ELF_CPUS[header.readUInt16LE(18)] ?? OTHER_CPU };
  if (magic === "cffaedfe") return { os: "darwin", cpu: MACH_CPUS[header.readUInt32LE(4)] ?? OTHER_CPU };
  if (magic === "cafebabe") return { os: "darwin", cpu: wanted.cpu };
  if (!magic.startsWith("4d5a")) return undefined;
  const cpuAt = Math.min(header.readUInt32LE(0x3c) + 4, HEADER_BYTES - 2);
  return { os: "win32", cpu: PE_CPUS[header.readUInt16LE(cpuAt)] ?? OTHER_CPU };
}

/** Ends a sentence about the binary. */
export function faultOfBinary(file: string, wanted: Platform): string | undefined {
  const actual = builtFor(readHeader(file), wanted);
  if (!actual) return "is not a program";
  const isEmulated = actual.cpu === "x64" && wanted.os !== "linux";
  const fits = actual.os === wanted.os && (actual.cpu === wanted.cpu || isEmulated);
  return fits ? undefined : `was built for ${pulumiName(actual)}`;
}
