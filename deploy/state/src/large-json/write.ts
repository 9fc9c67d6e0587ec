// Writes JSON that may be longer than any string. `JSON.stringify` does the writing, one item of a list at a time.
import { UserError } from "../error-codes.js";

const CHUNK_LENGTH = 2 ** 20;

/** Nothing, if the text would be longer than a string can be. */
function wholeText(value: unknown, indent: string, margin: string): string | undefined {
  try {
    const text = JSON.stringify(value ?? null, undefined, indent);
    return indent ? text.replaceAll("\n", margin) : text;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    if (typeof value === "object") return undefined;
    throw new UserError("A value takes more than 512 MB as JSON, so it cannot be saved.", {
      code: "state/too-large",
      fix: "Keep the data in a file or a bucket, and pass its address.",
    });
  }
}

/** `margin` is the line break and the indentation that come before the value's closing bracket. */
function* textsOf(value: unknown, indent: string, margin: string, isItem: boolean): Generator<string> {
  const isContainer = typeof value === "object" && value !== null;
  const whole = isItem || !isContainer ? wholeText(value, indent, margin) : undefined;
  if (whole !== undefined) return yield whole;

  const isList = Array.isArray(value);
  const members = isList ? value.entries() : Object.entries(value as object);
  const inner = margin + indent;
  let separator = "";
  yield isList ? "[" : "{";
  for (const [key, member] of members) {
    if (member === undefined && !isList) continue;
    yield separator + inner;
    if (!isList) yield JSON.stringify(key) + (indent ? ": " : ":");
    yield* textsOf(member, indent, inner, isList);
    separator = ",";
  }
  if (separator) yield margin;
  yield isList ? "]" : "}";
}

/** The UTF-8 of `JSON.stringify(value, undefined, indent)`, for plain data. */
export function* jsonChunks(value: unknown, indent = ""): Generator<Buffer> {
  let waiting = "";
  for (const text of textsOf(value, indent, indent ? "\n" : "", false)) {
    if (waiting.length + text.length > CHUNK_LENGTH) {
      yield Buffer.from(waiting);
      waiting = "";
    }
    waiting += text;
  }
  yield Buffer.from(waiting);
}

export function jsonBytes(value: unknown): Buffer {
  return Buffer.concat([...jsonChunks(value)]);
}
