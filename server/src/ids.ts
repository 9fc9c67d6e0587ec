import { createHash, randomBytes } from "node:crypto";

/** In hexadecimal, so that it never looks like a flag on a command line. */
export function newId(): string {
  return randomBytes(8).toString("hex");
}

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}
