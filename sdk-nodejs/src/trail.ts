import { shorten } from "@purlin/support";

/** The way from an input's root to a value inside it. It finds cycles and names places in errors. */
export interface Trail {
  readonly up: Trail | undefined;
  readonly container: object;
  readonly key: string | number;
  readonly depth: number;
}

// Below the protocol's limit, to leave room for the wrappers of secrets and messages.
const MAX_DEPTH = 400;

export function step(up: Trail | undefined, container: object, key: string | number): Trail {
  return { up, container, key, depth: (up?.depth ?? 0) + 1 };
}

function formatKey(key: string | number, isFirst: boolean): string {
  if (typeof key === "number") return `[${key}]`;
  if (!/^[A-Za-z_$][\w$]*$/.test(key)) return `[${JSON.stringify(key)}]`;
  return isFirst ? key : `.${key}`;
}

function formatTrail(trail: Trail | undefined): string {
  let path = "";
  for (let at = trail; at; at = at.up) path = formatKey(at.key, at.up === undefined) + path;
  return path;
}

/** Why a walk must not enter `container`, as the end of a sentence that starts with its path. */
export function nestingProblem(trail: Trail | undefined, container: object): string | undefined {
  if (trail && trail.depth > MAX_DEPTH) return `is nested more than ${MAX_DEPTH} levels deep`;
  for (let at = trail; at; at = at.up) {
    if (at.container !== container) continue;
    const target = at.up ? `"${formatTrail(at.up)}"` : "the whole value";
    return `refers back to ${target}, which makes a circular structure`;
  }
  return undefined;
}

const LONGEST_PATH = 120;

export function quoteTrail(trail: Trail | undefined): string {
  return `"${shorten(formatTrail(trail), LONGEST_PATH)}"`;
}
