import type * as Jsonc from "jsonc-parser";
import { CallersError, type SourceLocation } from "./errors.js";
import { tooDeep, tooManyValues } from "./limits.js";
import { positionAt } from "./line-index.js";

export interface JsonSource {
  readonly file: string;
  /** Of the error for text that is not JSON. */
  readonly code: string;
  readonly depth: number;
  readonly values?: number;
}

/** "CommaExpected" becomes "comma expected". */
function inWords(errorName: string): string {
  return errorName.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
}

const LIKELY_CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^```/, "Remove this Markdown fence."],
  [/^(NaN|-?Infinity)/, "JSON has no NaN or Infinity. Write a number, or null."],
  [/^['‘“]/, 'JSON takes only straight double quotes (").'],
  [/^<{7}/, "Resolve this merge conflict."],
];

function fixFor(rest: string): string {
  const cause = LIKELY_CAUSES.find(([pattern]) => pattern.test(rest));
  return cause?.[1] ?? "Look for a missing or extra comma, quote or bracket here or just before.";
}

/** Throws at the first fault in a JSON text, with its line and column. */
export function checkJson(
  text: string,
  source: JsonSource,
  options: Jsonc.ParseOptions = {},
  onComment?: (offset: number, length: number) => void,
): void {
  const jsonc = require("jsonc-parser") as typeof Jsonc;
  const at = (offset: number): SourceLocation => ({ file: source.file, ...positionAt(text, offset) });
  let depth = 0;
  let values = 0;
  const count = (): void => {
    if (source.values && ++values > source.values) throw tooManyValues(source.values, { file: source.file });
  };
  const enter = (offset: number): void => {
    count();
    if (++depth > source.depth) throw tooDeep(source.depth, at(offset));
  };
  const leave = (): void => void depth--;
  const onError = (fault: Jsonc.ParseErrorCode, offset: number): never => {
    throw new CallersError(`The file is not valid JSON: ${inWords(jsonc.printParseErrorCode(fault))}.`, {
      code: source.code,
      at: at(offset),
      fix: fixFor(text.slice(offset)),
    });
  };
  const nesting = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
  jsonc.visit(text, { ...nesting, onLiteralValue: count, onComment, onError }, options);
}
