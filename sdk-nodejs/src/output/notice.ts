// The text that stands in for an Output which was turned into a string, and the guard that keeps it from providers.
import { createRequire } from "node:module";
import { join } from "node:path";
import { findPublishedSdk } from "../closures/locate.js";
import { currentScope } from "../scope/current.js";

type Method = "toString" | "toJSON";

interface PublishedOutputs {
  output(value: unknown): Record<Method, () => string>;
}

const WATCHING = Symbol.for("purlin.watchesForNotices");

/** The start of a notice, also as a name that was made from it has it. */
const NOTICE = /calling\W*to(string|json)\W*on\W*an\W*output/i;
const BASE64 = /^[\w+/\s-]{40,}=*\s*$/;

/** Spares every other program the search. */
let hasEverWatched = false;

export const NOTICE_PROBLEM = "holds the notice that stands in for an Output which a package turned into text";
export const NOTICE_FIX = "Give the package a plain value, inside output.apply((value) => ...).";

/** The published SDK's own words where it is installed, since a name may be made from their hash. */
export function noticeFor(method: Method, caller: string | undefined): string {
  const root = findPublishedSdk(caller, process.cwd());
  // Libraries look for this text to spot the mistake.
  if (!root || /^(1|true)$/i.test(process.env.PULUMI_ERROR_OUTPUT_STRING ?? "")) {
    return `Calling [${method}] on an [Output<T>] is not supported.`;
  }
  const published = createRequire(join(root, "index.js"))("./output.js") as PublishedOutputs;
  return published.output(undefined)[method]();
}

export function watchForNotices(): void {
  hasEverWatched = true;
  currentScope().locals.set(WATCHING, true);
}

export function holdsNotice(text: string): boolean {
  if (!hasEverWatched || !currentScope().locals.has(WATCHING)) return false;
  const decoded = BASE64.test(text) ? Buffer.from(text, "base64").toString() : "";
  return NOTICE.test(text.replace(/_|%[\dA-F]{2}/g, " ")) || NOTICE.test(decoded);
}
