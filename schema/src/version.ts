import valid from "semver/functions/valid.js";

/** A semantic version, with or without a leading `v`. */
export function isVersion(text: string): boolean {
  return !/\s/.test(text) && valid(text) !== null;
}

export function withoutPrefix(version: string): string {
  return version.replace(/^v/, "");
}
