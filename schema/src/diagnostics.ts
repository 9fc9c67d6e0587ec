import { escapeControls, formatLocation, shorten } from "@purlin/support";
import { UserError } from "./error-codes.js";

/**
 * Every command refuses an error. A warning is for what published schemas have and a sound SDK can be made from, even
 * where today's Pulumi refuses it. A dangling `$ref` alone is `tolerated`: it fails a check, and only warns elsewhere.
 */
export const LEVELS = {
  "schema/syntax": "error",
  "schema/limit": "error",
  "schema/wrong-kind": "error",
  "schema/missing-key": "error",
  "schema/invalid-name": "error",
  "schema/invalid-version": "error",
  "schema/invalid-module-format": "error",
  "schema/invalid-token": "error",
  "schema/foreign-token": "error",
  "schema/invalid-type": "error",
  "schema/invalid-ref": "error",
  "schema/invalid-value": "error",
  "schema/unknown-required": "error",
  "schema/invalid-method": "error",
  "schema/invalid-arguments": "error",
  "schema/invalid-parameterization": "error",
  "schema/removed-key": "error",
  "schema/reserved-name": "error",
  "schema/required-cycle": "error",
  "schema/no-environment": "error",
  "schema/dangling-ref": "tolerated",
  "schema/unportable-name": "warning",
  "schema/duplicate-name": "warning",
  "schema/output-cycle": "warning",
  "schema/unknown-key": "warning",
  "schema/duplicate-key": "warning",
  "schema/name-clash": "warning",
  "schema/suspect-value": "warning",
} as const;

export type DiagnosticCode = keyof typeof LEVELS;

export interface Diagnostic {
  readonly code: DiagnosticCode;
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly file: string;
  /** Counted from 1. Left out when the schema did not come from a text, and for mere warnings about a large one. */
  readonly line?: number;
  readonly column?: number;
  /** A JSON pointer into the schema. The whole schema is "". */
  readonly pointer: string;
  readonly fix: string;
}

/** A step down from the schema's root. Its text is made only when there is something to report. */
export class Path {
  static readonly root = new Path(undefined, "");

  private constructor(
    private readonly parent: Path | undefined,
    private readonly key: string | number,
  ) {}

  to(key: string | number): Path {
    return new Path(this, key);
  }

  get pointer(): string {
    return this.parent ? `${this.parent.pointer}/${escapeKey(String(this.key))}` : "";
  }
}

export function escapeKey(key: string): string {
  return key.replaceAll("~", "~0").replaceAll("/", "~1");
}

export function keysOf(pointer: string): string[] {
  const keys = pointer.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export interface Finding {
  readonly code: DiagnosticCode;
  readonly pointer: string;
  readonly message: string;
  readonly fix: string;
}

const LONGEST_QUOTE = 200;

/** A value from the schema, safe and short enough for a message. */
export function quote(value: unknown): string {
  return escapeControls(shorten(JSON.stringify(value) ?? "nothing", LONGEST_QUOTE));
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { severity, code, message, pointer, fix } = diagnostic;
  const place = pointer === "" ? "" : `\n  at ${quote(pointer).slice(1).replace(/"$/, "")}`;
  return escapeControls(`${formatLocation(diagnostic)}: ${severity} ${code}: ${message}${place}\n  ${fix}`);
}

/** Thrown where a sound schema is needed. Its message lists every mistake. */
export class InvalidSchemaError extends UserError {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const count = errors.length === 1 ? "a mistake" : `${errors.length} mistakes`;
    super(`The schema has ${count}.\n${errors.map(formatDiagnostic).join("\n")}`, { code: "schema/invalid" });
  }
}
