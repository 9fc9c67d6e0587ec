import { InvalidSchemaError, type DiagnosticCode } from "../diagnostics.js";

export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A parsed schema that has not been checked. */
export interface SchemaDocument {
  readonly file: string;
  readonly value: unknown;
  /** Whether `locate` would take long, as it reads the whole text again. */
  readonly isLarge?: boolean;
  /** Where each pointer is written, or its nearest ancestor that is. */
  locate(pointers: readonly string[]): ReadonlyMap<string, Position>;
  /** Pointers to keys that are written twice, of which the parser kept the last. */
  duplicateKeys(): string[];
}

export const MAX_DEPTH = 200;
export const MAX_BYTES = 400 * 1024 * 1024;

export interface Unreadable {
  readonly code?: DiagnosticCode;
  readonly message: string;
  readonly fix: string;
  readonly position?: Partial<Position>;
}

export function unreadable(file: string, { code = "schema/syntax", message, fix, position }: Unreadable): Error {
  return new InvalidSchemaError([{ code, severity: "error", message, file, line: 1, ...position, pointer: "", fix }]);
}

export function tooDeep(file: string, position?: Position): Error {
  return unreadable(file, {
    code: "schema/limit",
    message: `The schema is nested more than ${MAX_DEPTH} levels deep.`,
    fix: 'Give inner objects a name under "types" and refer to them with "$ref".',
    position,
  });
}

/** Later steps recurse, so this runs first. It also ends on a value that contains itself. */
export function isTooDeep(value: unknown, depth = 1): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth > MAX_DEPTH) return true;
  const children: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return children.some((child) => isTooDeep(child, depth + 1));
}

/** A schema that a program made. Its diagnostics have pointers but no lines. */
export function documentOf(value: unknown, file: string): SchemaDocument {
  if (isTooDeep(value)) throw tooDeep(file);
  return { file, value, locate: () => new Map(), duplicateKeys: () => [] };
}
