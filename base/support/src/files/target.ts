// What a path that is about to be written leads to.
import fs from "node:fs";
import { dirname, resolve } from "node:path";
import { errorCode } from "../errors.js";
import { pause } from "./disk.js";

const STANDARD_DESCRIPTORS = new Map([
  ["/dev/stdout", 1],
  ["/dev/stderr", 2],
]);

/** A pipe, a device or an open descriptor. It cannot be replaced, so it is written to. */
export interface Outlet {
  write(chunk: string | Uint8Array): void;
  close(): void;
}

function writeAll(descriptor: number, chunk: string | Uint8Array): void {
  let rest = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
  while (rest.length > 0) {
    try {
      rest = rest.subarray(fs.writeSync(descriptor, rest));
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      pause(1);
    }
  }
}

function descriptorNamedBy(file: string): number | undefined {
  const number = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(file)?.[1];
  return number === undefined ? STANDARD_DESCRIPTORS.get(file) : Number(number);
}

/** True of a plain file, and of a path where there is nothing yet. */
export function isReplaceable(file: string): boolean {
  return descriptorNamedBy(file) === undefined && (fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? true);
}

export function openOutlet(file: string): Outlet | undefined {
  // Opening it again would fail for a socket, and lose the position in a file that the shell redirected to.
  const inherited = descriptorNamedBy(file);
  if (inherited !== undefined) return { write: (chunk) => writeAll(inherited, chunk), close: () => undefined };

  if (isReplaceable(file)) return undefined;
  const descriptor = fs.openSync(file, "w");
  return { write: (chunk) => writeAll(descriptor, chunk), close: () => fs.closeSync(descriptor) };
}

/** The file that a path leads to, even through a link to a file that is not there yet. */
export function followLinks(file: string): string {
  // This call also refuses a circle of links.
  if (fs.statSync(file, { throwIfNoEntry: false })) return fs.realpathSync(file);
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return followLinks(resolve(fs.realpathSync(dirname(file)), fs.readlinkSync(file)));
}
