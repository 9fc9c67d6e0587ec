import { readFileSync } from "node:fs";
import { messageOf, UserError } from "./errors.js";
import { decodeText, positionAt } from "./text.js";

/** Reads a user's file that holds one JSON object. `code` is that of the error for any other text. */
export function readJsonObject(file: string, code: string): object {
  const { text } = decodeText(readFileSync(file), file);
  try {
    const parsed: unknown = JSON.parse(text);
    if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed)) throw new Error("Expected an object");
    return parsed;
  } catch (error) {
    const offset = /at position (\d+)/.exec(messageOf(error))?.[1];
    const reason = messageOf(error).replace(/ in JSON at position.*/s, "");
    const at = { file, ...(offset && positionAt(text, Number(offset))) };
    throw new UserError(`The file is not valid JSON: ${reason}.`, { code, at });
  }
}
