// From the bytes of a state file to its JSON, with errors that say where it is broken.
import { constants, isUtf8, transcode } from "node:buffer";
import { decodeText, errorCode, isObject, positionAt, type JsonObject } from "@purlin/support";
import type * as Jsonc from "jsonc-parser";
import { UserError } from "../error-codes.js";
import { DEEPEST_NESTING, NestingError, readJson } from "../large-json/index.js";
import { decompress } from "./compression.js";

const UTF8_MARK = "efbbbf";
const UTF16_MARK = "fffe";
/** Finding the place of a mistake takes a second, slower reading. */
const LONGEST_LOCATED_BYTES = 16 * 2 ** 20;

function damaged(problem: string, file: string, position?: { line: number; column: number }): UserError {
  return new UserError(`The state file ${problem}.`, { code: "state/damaged", at: { file, ...position } });
}

/** Windows PowerShell saves what `stack export` prints as UTF-16. */
function asUtf8(bytes: Buffer, file: string): Buffer {
  const start = bytes.toString("hex", 0, 3);
  if (isUtf8(bytes) && !bytes.subarray(0, 2).includes(0)) return start === UTF8_MARK ? bytes.subarray(3) : bytes;
  if (bytes.length < constants.MAX_STRING_LENGTH) return Buffer.from(decodeText(bytes, file).text);
  if (!start.startsWith(UTF16_MARK) || bytes.length % 2 !== 0) throw damaged("is not UTF-8 or UTF-16 text", file);
  return transcode(bytes.subarray(2), "utf16le", "utf8");
}

/** The engine's own message may quote the file, which can hold secrets, and gives no line. */
function syntaxError(bytes: Buffer, file: string): UserError {
  if (bytes.length > LONGEST_LOCATED_BYTES) return damaged("is cut short, or is not valid JSON", file);
  const text = bytes.toString();
  if (text.trim() === "") return damaged("is empty", file);
  const jsonc = require("jsonc-parser") as typeof Jsonc;
  let found: UserError | undefined;
  const onError = (kind: Jsonc.ParseErrorCode, offset: number, length: number): never => {
    const words = jsonc.printParseErrorCode(kind).replace(/\B[A-Z]/g, " $&");
    const isCut = offset + length >= text.trimEnd().length && !text.trimEnd().endsWith("\n}");
    const problem = isCut ? "is cut short" : `is not valid JSON: ${words.toLowerCase()}`;
    found = damaged(problem, file, positionAt(text, offset));
    throw found;
  };
  try {
    jsonc.visit(text, { onError }, { disallowComments: true });
  } catch {
    // Only the first error matters.
  }
  return found ?? damaged("is not valid JSON", file);
}

export function readStateJson(stored: Buffer, file: string): JsonObject {
  const bytes = asUtf8(decompress(stored, file), file);
  let json: unknown;
  try {
    json = readJson(bytes);
  } catch (error) {
    if (error instanceof NestingError) throw damaged(`is nested more than ${DEEPEST_NESTING} levels deep`, file);
    if (error instanceof SyntaxError) throw syntaxError(bytes, file);
    throw errorCode(error) === "ERR_STRING_TOO_LONG" ? damaged("has a value of more than 512 MB", file) : error;
  }
  if (!isObject(json)) throw damaged("must hold a JSON object", file);
  return json;
}
