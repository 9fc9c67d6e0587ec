import { CallersError } from "../errors.js";
import { checkJson } from "../json-syntax.js";
import { findDeepNesting, tooDeep } from "../limits.js";
import { positionAt } from "../line-index.js";
import { decodeText } from "../text.js";
import { diskError, readIfPresent } from "./disk.js";

const LARGEST_FILE_MB = 64;
const DEEPEST_NESTING = 200;

/** Strict JSON from a user's file. `code` is that of the error for any other text. */
function parseJson(text: string, file: string, code: string): unknown {
  const depth = DEEPEST_NESTING;
  const deepAt = findDeepNesting(text, depth);
  if (deepAt !== undefined) throw tooDeep(depth, { file, ...positionAt(text, deepAt) });
  try {
    return JSON.parse(text);
  } catch (error) {
    // `JSON.parse` is many times faster, but does not say where.
    checkJson(text, { file, code, depth }, { disallowComments: true });
    throw error;
  }
}

export function readJsonObject(file: string, code: string): object {
  const bytes = readIfPresent(file, LARGEST_FILE_MB);
  if (!bytes) throw diskError("read", file, "there is no such file");
  const parsed = parseJson(decodeText(bytes, file).text, file, code);
  if (typeof parsed === "object" && parsed !== null && !Array.isArray(parsed)) return parsed;
  throw new CallersError("The file is not valid JSON: it must hold an object.", { code, at: { file } });
}
