// A whole state file: a backend's checkpoint, or what `stack export` prints.
import { isObject, isUserError, reword, type JsonObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { jsonBytes } from "../large-json/index.js";
import { decodeDeployment, encodeDeployment, type Deployment } from "./deployment.js";
import { readStateJson } from "./state-json.js";
import type { WriteSecret } from "./values.js";

export interface StateDocument {
  readonly deployment: Deployment;
  /** A checkpoint's other fields, which are written back as they are. */
  readonly checkpointFields: Readonly<JsonObject>;
}

function decodeDocument(json: JsonObject): StateDocument {
  if (isObject(json.checkpoint)) {
    // Go reads names in any case, and the `stack import` of Pulumi 3.125 writes these two with capitals.
    const { latest, Latest, Stack: _stack, ...checkpointFields } = json.checkpoint;
    return { deployment: decodeDeployment(json, latest ?? Latest), checkpointFields };
  }
  if ("deployment" in json) return { deployment: decodeDeployment(json, json.deployment), checkpointFields: {} };
  throw new UserError('This is not a state file: it has no "deployment" and no "checkpoint".', {
    code: "state/damaged",
  });
}

export function parseStateDocument(bytes: Buffer, file: string): StateDocument {
  const json = readStateJson(bytes, file);
  try {
    return decodeDocument(json);
  } catch (error) {
    if (!isUserError(error)) throw error;
    throw reword(error, error.problem, { at: { file }, fix: error.fix });
  }
}

export function formatCheckpoint(stack: string, document: StateDocument, writeSecret: WriteSecret): Buffer {
  const { deployment: latest, ...envelope } = encodeDeployment(document.deployment, writeSecret);
  return jsonBytes({ ...envelope, checkpoint: { ...document.checkpointFields, stack, latest } });
}
