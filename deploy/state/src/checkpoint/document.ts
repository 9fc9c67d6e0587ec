// A whole state file: a backend's checkpoint, or what `stack export` prints.
import { isObject, isUserError, reword, type JsonObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { jsonChunks } from "../large-json/index.js";
import type { SecretsManager } from "../secrets/model.js";
import { decodeDeployment, encodeDeployment, type Deployment } from "./deployment.js";
import { LARGEST_STATE_BYTES } from "./limits.js";
import { encodeEncrypted } from "./sealing.js";
import { readStateJson } from "./state-json.js";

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

function tooLargeToRead(): UserError {
  return new UserError("The state would take more than 2 GB, and could not be read again.", {
    code: "state/too-large",
    fix: "Run `purlin stack export`, take resources or large values out of the file, and import it.",
  });
}

/** `secrets` is the key that the deployment names. It may be left out when every secret is sealed. */
export async function formatCheckpoint(
  stack: string,
  document: StateDocument,
  secrets?: Pick<SecretsManager, "unlock">,
): Promise<Buffer> {
  const { deployment } = document;
  const { deployment: latest, ...envelope } = await encodeEncrypted(
    deployment.secretsProvider,
    secrets,
    (writeSecret) => encodeDeployment(deployment, writeSecret),
  );
  const chunks: Buffer[] = [];
  let length = 0;
  for (const chunk of jsonChunks({ ...envelope, checkpoint: { ...document.checkpointFields, stack, latest } })) {
    length += chunk.length;
    if (length > LARGEST_STATE_BYTES) throw tooLargeToRead();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
