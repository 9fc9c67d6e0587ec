// Bounds on input that nests or expands. Code that walks a value may then recurse.
import { UserError } from "./error-codes.js";
import { type SourceLocation } from "./errors.js";

export interface InputLimits {
  readonly depth: number;
  /** Counted with every alias written out, as is `megabytes`. */
  readonly values: number;
  readonly megabytes: number;
}

export const MEGABYTE = 2 ** 20;
/** For project, stack, import and policy files, and manifests. */
export const SETTINGS_LIMITS: InputLimits = { depth: 100, values: 1_000_000, megabytes: 8 };
export const TOO_LARGE = "file/too-large";

export function tooDeep(depth: number, at: SourceLocation): UserError {
  return new UserError(`The file is nested more than ${depth} levels deep.`, { code: TOO_LARGE, at });
}

export function tooManyValues(values: number, at: SourceLocation): UserError {
  return new UserError(`The file has over ${values} values or lines.`, { code: TOO_LARGE, at });
}

export function tooManyBytes(megabytes: number, at: SourceLocation): UserError {
  return new UserError(`The file is larger than ${megabytes} MB.`, { code: TOO_LARGE, at });
}

export function tooLargeWithAliases(megabytes: number, at: SourceLocation): UserError {
  return new UserError(`With its aliases written out, the file is larger than ${megabytes} MB.`, {
    code: TOO_LARGE,
    at,
  });
}

function isEscaped(json: string, offset: number): boolean {
  let start = offset;
  while (json[start - 1] === "\\") start--;
  return (offset - start) % 2 === 1;
}

function closingQuote(json: string, opening: number): number {
  let offset = json.indexOf('"', opening + 1);
  while (offset !== -1 && isEscaped(json, offset)) offset = json.indexOf('"', offset + 1);
  return offset === -1 ? json.length : offset;
}

/** Where JSON first nests deeper than `limit`. `JSON.parse` has no limit, and takes all memory on the way down. */
export function findDeepNesting(json: string, limit: number): number | undefined {
  let depth = 0;
  for (let offset = 0; offset < json.length; offset++) {
    const character = json[offset];
    if (character === '"') offset = closingQuote(json, offset);
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > limit) return offset;
  }
  return undefined;
}
