import path from "node:path";
import { fileURLToPath } from "node:url";
import type { CustomTimeouts as WireTimeouts, SourcePosition } from "@purlin/protocol/messages";
import { parseUrn, type Urn } from "@purlin/protocol/urn";
import type { CustomTimeouts } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";

const SECONDS_PER_UNIT: Readonly<Record<string, number>> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  μs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/g;

export function requireUrn(text: string, role: string): Urn {
  const urn = parseUrn(text);
  if (urn) return urn;
  throw new UserError(`The ${role} "${text}" is not a URN.`, { code: "engine/bad-request" });
}

export function optionalUrn(text: string, role: string): Urn | undefined {
  return text ? requireUrn(text, role) : undefined;
}

export function requireToken(type: string): void {
  if (/^[^:]+:[^:]*:[^:]+$/.test(type)) return;
  throw new UserError(`The type "${type}" is not of the form package:module:Name.`, { code: "engine/bad-request" });
}

/** State leaves an empty list out. */
export function unlessEmpty<T>(list: readonly T[]): readonly T[] | undefined {
  return list.length > 0 ? list : undefined;
}

export function parseTimeouts(timeouts: WireTimeouts | undefined): CustomTimeouts | undefined {
  const given = (["create", "update", "delete", "read"] as const).filter((operation) => timeouts?.[operation]);
  if (!timeouts || given.length === 0) return undefined;
  return Object.fromEntries(given.map((operation) => [operation, parseSeconds(timeouts[operation], operation)]));
}

function parseSeconds(duration: string, operation: string): number {
  if (duration !== "0" && duration.replaceAll(DURATION_PART, "") !== "") {
    throw new UserError(`The ${operation} timeout "${duration}" is not a duration.`, {
      code: "engine/bad-timeout",
      fix: 'Write it like "90s", "5m" or "1h30m".',
    });
  }
  const parts = [...duration.matchAll(DURATION_PART)];
  return parts.reduce((seconds, [, amount, unit]) => seconds + Number(amount) * SECONDS_PER_UNIT[unit!]!, 0);
}

/** Where the program declares a resource, as Pulumi stores it. */
export function formatSourcePosition(position: SourcePosition | undefined, programDir: string): string | undefined {
  if (!position?.uri.startsWith("file:///")) return undefined;
  try {
    const file = path.relative(programDir, fileURLToPath(position.uri)).split(path.sep).join("/");
    return `project:///${encodeURI(file)}#${position.line}${position.column ? `,${position.column}` : ""}`;
  } catch {
    return undefined;
  }
}
