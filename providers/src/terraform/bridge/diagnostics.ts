// A provider's errors and warnings, in the terms of the program.
import type { CheckFailureInit } from "@purlin/protocol/messages";
import { formatPropertyPath } from "@purlin/protocol/values";
import { UserError } from "../../error-codes.js";
import type { Diagnostic } from "../plugin/messages.js";
import type { Shape } from "../schema/shapes.js";
import type { Problem } from "../values/from-properties.js";
import { toPropertyPath } from "../values/paths.js";

/** A word that could be an attribute's name, unless it is part of a path, an address or a longer word. */
const ATTRIBUTE_WORD = /(?<![\w/:-])[a-z][a-z0-9_]*(?![\w/-])/g;

/** Property names by attribute name. Those nearer the top come first. */
function renamesIn(root: Shape): Map<string, string> {
  const renames = new Map<string, string>();
  const shapes = new Set([root]);
  for (const shape of shapes) {
    if ("element" in shape) shapes.add(shape.element);
    for (const field of shape.kind === "object" ? shape.fields : []) {
      // A lone word such as `rule` may be the message's own English.
      if (field.name.includes("_") && !renames.has(field.name)) renames.set(field.name, field.property);
      shapes.add(field.shape);
    }
  }
  return renames;
}

function toProblem(shape: Shape, { summary, detail, path }: Diagnostic, { mask, isInValue }: Reporting): Problem {
  const parts = [summary, detail].map((part) => mask(part).trim());
  const renames = renamesIn(shape);
  // A quoted value stays as it is, or the engine would not know it for a secret.
  const rename = (word: string): string => (renames.has(word) && !isInValue(word) ? renames.get(word)! : word);
  const text = parts.filter((part) => part !== "").join(": ");
  return { path: toPropertyPath(shape, path), reason: text.replace(ATTRIBUTE_WORD, rename) };
}

export function describeProblem({ path, reason }: Problem): string {
  return path.length === 0 ? reason : `${formatPropertyPath(path)}: ${reason}`;
}

export function toFailure({ path, reason }: Problem): CheckFailureInit {
  return { property: formatPropertyPath(path), reason };
}

export function providerError(problems: readonly Problem[]): UserError {
  return new UserError(problems.map(describeProblem).join("\n"), { code: "terraform/provider-error" });
}

export function throwIfAny(problems: readonly Problem[]): void {
  if (problems.length > 0) throw providerError(problems);
}

export interface Reporting {
  /** The texts of the secret inputs and settings. */
  readonly secrets: readonly string[];
  readonly mask: (message: string) => string;
  /** Whether a word is part of an input or a setting. */
  readonly isInValue: (word: string) => boolean;
  readonly warn: (message: string) => void;
}

/** Reports the warnings, and returns the errors. */
export function sortDiagnostics(shape: Shape, diagnostics: readonly Diagnostic[], reporting: Reporting): Problem[] {
  const errors: Problem[] = [];
  for (const diagnostic of diagnostics) {
    const problem = toProblem(shape, diagnostic, reporting);
    if (diagnostic.severity === "warning") reporting.warn(describeProblem(problem));
    else errors.push(problem);
  }
  return errors;
}
