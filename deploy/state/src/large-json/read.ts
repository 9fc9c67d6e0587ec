// Reads JSON that may be longer than any string. `JSON.parse` does the parsing, a run of members at a time.
// Of the streaming libraries, json-ext misreads an object with numeric keys that spans two chunks, and
// @streamparser/json takes six times as long.
import { setProperty } from "@purlin/protocol/values";
import type { JsonObject } from "@purlin/support";

/** Room for the deepest property value inside a state file. */
export const DEEPEST_NESTING = 1000;
const RUN_BYTES = 2 ** 20;

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

export class NestingError extends Error {}

type Container = JsonObject | unknown[];

/** A list or an object whose end has not been reached. Its fields are offsets into the bytes. */
interface OpenContainer {
  readonly start: number;
  /** The first member that is not parsed yet. */
  runStart: number;
  memberStart: number;
  /** The members parsed so far. A short container has none: it is parsed with those around it. */
  built?: Container;
  /** The value of the current member, if it was long enough to be built apart. */
  longValue?: { readonly start: number; readonly end: number; readonly value: Container };
}

function openAt(start: number): OpenContainer {
  return { start, runStart: start + 1, memberStart: start + 1 };
}

function endOfString(bytes: Buffer, opening: number): number {
  let offset = opening + 1;
  while (offset < bytes.length && bytes[offset] !== QUOTE) offset += bytes[offset] === BACKSLASH ? 2 : 1;
  return offset;
}

/** Adds the members in `text`. With `value`, there is one, and its text has a stand-in for that value. */
function addMembers(built: Container, text: string, value?: Container): void {
  if (text.trim() === "") throw new SyntaxError("A comma has no member beside it.");
  if (Array.isArray(built)) {
    for (const item of JSON.parse(`[${text}]`) as unknown[]) built.push(value ?? item);
    return;
  }
  for (const [key, field] of Object.entries(JSON.parse(`{${text}}`) as JsonObject)) {
    setProperty(built, key, value ?? field);
  }
}

/** Parses the members that end at `end`. */
function parseRun(bytes: Buffer, container: OpenContainer, end: number): Container {
  const { start, runStart, memberStart, longValue } = container;
  const built = (container.built ??= bytes[start] === OPEN_LIST ? [] : {});
  if (longValue) {
    if (runStart < memberStart) addMembers(built, bytes.toString("utf8", runStart, memberStart - 1));
    const before = bytes.toString("utf8", memberStart, longValue.start);
    addMembers(built, `${before}[]${bytes.toString("utf8", longValue.end, end)}`, longValue.value);
  } else {
    addMembers(built, bytes.toString("utf8", runStart, end));
  }
  container.longValue = undefined;
  container.runStart = end + 1;
  return built;
}

/** Takes UTF-8. Throws a `SyntaxError`, whose message may quote the input, or a `NestingError`. */
export function readJson(bytes: Buffer, runBytes: number = RUN_BYTES): unknown {
  const outside = openAt(-1);
  const enclosing: OpenContainer[] = [];
  let current = outside;
  for (let offset = 0; offset < bytes.length; offset++) {
    const byte = bytes[offset];
    if (byte === QUOTE) {
      offset = endOfString(bytes, offset);
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (enclosing.push(current) > DEEPEST_NESTING) throw new NestingError();
      current = openAt(offset);
    } else if (byte === COMMA && current !== outside) {
      if (current.longValue || offset - current.runStart > runBytes) parseRun(bytes, current, offset);
      current.memberStart = offset + 1;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      const closed = current;
      const opener = byte === CLOSE_LIST ? OPEN_LIST : OPEN_OBJECT;
      if (bytes[closed.start] !== opener) throw new SyntaxError("A bracket closes nothing.");
      current = enclosing.pop()!;
      if (closed.built || closed.longValue) {
        current.longValue = { start: closed.start, end: offset + 1, value: parseRun(bytes, closed, offset) };
      }
    }
  }
  if (current !== outside) throw new SyntaxError("A bracket is not closed.");
  const { longValue } = outside;
  if (!longValue) return JSON.parse(bytes.toString());
  // Only white space may stand around it.
  JSON.parse(`${bytes.toString("utf8", 0, longValue.start)}[]${bytes.toString("utf8", longValue.end)}`);
  return longValue.value;
}
