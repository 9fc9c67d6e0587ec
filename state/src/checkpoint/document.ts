// A whole state file: a backend's checkpoint, or what `stack export` prints.
import { decodeText, isUserError, positionAt, UserError } from "@purlin/support";
import { isObject, parseJsonObject, type JsonObject } from "../json.js";
import { decompress } from "./compression.js";
import { decodeDeployment, encodeDeployment, type Deployment } from "./deployment.js";
import type { WriteSecret } from "./values.js";

export interface StateDocument {
  readonly deployment: Deployment;
  /** A checkpoint's other fields, which are written back as they are. */
  readonly checkpointFields: Readonly<JsonObject>;
}

/** The engine's own message may quote the file, which can hold secrets, and gives no line. */
function syntaxError(text: string, file: string): UserError {
  const code = "state/damaged";
  if (text.trim() === "") return new UserError("The state file is empty.", { code, at: { file } });
  const jsonc = require("jsonc-parser") as typeof import("jsonc-parser");
  let found: UserError | undefined;
  const onError = (kind: import("jsonc-parser").ParseErrorCode, offset: number, length: number): never => {
    const words = jsonc.printParseErrorCode(kind).replace(/\B[A-Z]/g, " $&");
    const isCut = offset + length >= text.trimEnd().length && !text.trimEnd().endsWith("\n}");
    const problem = isCut ? "is cut short" : `is not valid JSON: ${words.toLowerCase()}`;
    found = new UserError(`The state file ${problem}.`, { code, at: { file, ...positionAt(text, offset) } });
    throw found;
  };
  try {
    jsonc.visit(text, { onError }, { disallowComments: true });
  } catch {
    // Only the first error matters.
  }
  return found ?? new UserError("The state file must hold a JSON object.", { code, at: { file } });
}

function decodeDocument(json: JsonObject): StateDocument {
  if (isObject(json.checkpoint)) {
    const { latest, ...checkpointFields } = json.checkpoint;
    return { deployment: decodeDeployment(json, latest), checkpointFields };
  }
  if ("deployment" in json) return { deployment: decodeDeployment(json, json.deployment), checkpointFields: {} };
  throw new UserError('This is not a state file: it has no "deployment" and no "checkpoint".', {
    code: "state/damaged",
  });
}

export function parseStateDocument(bytes: Buffer, file: string): StateDocument {
  const { text } = decodeText(decompress(bytes, file), file);
  const json = parseJsonObject(text);
  if (!json) throw syntaxError(text, file);
  try {
    return decodeDocument(json);
  } catch (error) {
    if (!isUserError(error)) throw error;
    throw new UserError(error.problem, { code: error.code, at: { file }, fix: error.fix });
  }
}

export function formatCheckpoint(stack: string, document: StateDocument, writeSecret: WriteSecret): Buffer {
  const { deployment: latest, ...envelope } = encodeDeployment(document.deployment, writeSecret);
  return Buffer.from(JSON.stringify({ ...envelope, checkpoint: { ...document.checkpointFields, stack, latest } }));
}
