// What a callback on a secret computes may be the secret in another form, such as decoded. The engine must hear of it
// before the callback's output or its error does.
import { isDistinctive, looksOrdinary } from "@purlin/protocol/masking";
import { watchPrinting } from "../scope/held-output.js";
import { tellSecrecy } from "../scope/secrecy.js";

type Callback = (value: unknown) => unknown;

const WORD = /[^\s"'`,;=()[\]{}<>]+/g;
const TIME_OR_CONSTANT = /^\d{4}-\d\d-\d\dT[\d:.+Z-]+$|^[A-Z]+(_[A-Z]+)+$/;

function isData(value: unknown): value is object {
  return Array.isArray(value) || (value instanceof Object && Object.getPrototypeOf(value) === Object.prototype);
}

/** Calls no getter, since the program may never have meant to. */
function wordsIn(root: unknown): Set<string> {
  const words = new Set<string>();
  // The set grows while it is walked.
  const values = new Set([root]);
  for (const value of values) {
    if (typeof value === "string") for (const [word] of value.matchAll(WORD)) words.add(word.replace(/[.:]$/, ""));
    if (!isData(value)) continue;
    for (const member of Object.values(Object.getOwnPropertyDescriptors(value))) values.add(member.value);
  }
  return words;
}

function looksLikeToken(text: string): boolean {
  return isDistinctive(text) && !looksOrdinary({ key: "name", text }) && !TIME_OR_CONSTANT.test(text);
}

/** The words of `made` that look like tokens, and that the callback has neither in its code nor from its argument. */
function computedWords(made: unknown, callback: Callback, given: unknown): string[] {
  const tokens = [...wordsIn(made)].filter(looksLikeToken);
  if (tokens.length === 0) return tokens;
  const [code, givenWords] = [callback.toString(), wordsIn(given)];
  return tokens.filter((token) => !givenWords.has(token) && !code.includes(token));
}

function tell(texts: readonly string[]): Promise<unknown> | undefined {
  return texts.length > 0 ? Promise.all(texts.map((text) => tellSecrecy("derived", text))) : undefined;
}

/**
 * Resolves once the next callback may print the result. A string is told whole. An object may also hold what was
 * plain in the argument, or a host's name.
 */
export function tellResult(result: unknown, callback: Callback, given: unknown): Promise<unknown> | undefined {
  return tell(typeof result === "string" ? [result] : computedWords(result, callback, given));
}

export function guardedCallback(callback: Callback): Callback {
  return (given) => {
    const watch = watchPrinting((printed) => computedWords(printed, callback, given));
    const endWatch = (more: readonly string[]): Promise<unknown> | undefined => {
      const texts = [...computedWords(watch.printed, callback, given), ...more];
      const told = tell(texts);
      watch.end(texts, told);
      return told;
    };
    let result: unknown;
    try {
      result = callback(given);
    } catch (error) {
      const told = endWatch(computedWords(error instanceof Error ? error.message : error, callback, given));
      if (!told) throw error;
      return told.then(() => Promise.reject(error as Error));
    }
    const isTelling = watch.printed.length > 0 && typeof result === "string" && isDistinctive(result);
    void endWatch(isTelling ? [result as string] : []);
    return result;
  };
}
