// What names one exact provider.
import { isAbsolute } from "node:path";

export const LOCK_FILE = "terraform-providers.lock.json";

export interface Pin {
  /** The package's name. */
  readonly name: string;
  readonly version: string;
  /** `HOST/NAMESPACE/TYPE`, or a path that is absolute or starts with a dot. */
  readonly source: string;
  /** Terraform's `h1:` and `zh:` checksums. A provider must match one. Pulumi's pins have none. */
  readonly hashes: readonly string[];
}

export function isPath(source: string): boolean {
  return /^\.\.?([\\/]|$)/.test(source) || isAbsolute(source);
}

export function isHashList(value: unknown): value is string[] {
  const isHash = (item: unknown): boolean => typeof item === "string" && /^(h1:[\w+/=]+|zh:[0-9a-f]+)$/.test(item);
  return Array.isArray(value) && value.every(isHash);
}
