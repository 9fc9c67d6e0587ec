// One resource as a checkpoint or a journal holds it.
import { parseUrn } from "@purlin/protocol/urn";
import { setProperty, type PropertyValue } from "@purlin/protocol/values";
import { isObject, type JsonObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { ResourceState } from "../snapshot/index.js";
import { decodeValue, encodeValue, SealedSecret, type WriteSecret } from "./values.js";

interface Shape {
  readonly description: string;
  readonly fits: (value: unknown) => boolean;
  readonly holdsValues?: boolean;
}

const isText = (value: unknown): boolean => typeof value === "string";
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

const TEXT: Shape = { description: "text", fits: isText };
const FLAG: Shape = { description: "true or false", fits: (value) => typeof value === "boolean" };
const TEXTS: Shape = { description: "a list of text", fits: isTextList };
const MAP: Shape = { description: "an object", fits: isObject };
const PROPERTIES: Shape = { ...MAP, holdsValues: true };
const TEXT_LISTS: Shape = {
  description: "an object of lists of text",
  fits: (value) => isObject(value) && Object.values(value).every((list) => list === null || isTextList(list)),
};

/** In the order that Pulumi writes them. */
const FIELDS = {
  urn: TEXT,
  custom: FLAG,
  delete: FLAG,
  id: TEXT,
  type: TEXT,
  inputs: PROPERTIES,
  outputs: PROPERTIES,
  parent: TEXT,
  protect: FLAG,
  taint: FLAG,
  external: FLAG,
  dependencies: TEXTS,
  initErrors: TEXTS,
  provider: TEXT,
  propertyDependencies: TEXT_LISTS,
  pendingReplacement: FLAG,
  additionalSecretOutputs: TEXTS,
  aliases: TEXTS,
  customTimeouts: MAP,
  importID: TEXT,
  retainOnDelete: FLAG,
  deletedWith: TEXT,
  replaceWith: TEXTS,
  created: TEXT,
  modified: TEXT,
  sourcePosition: TEXT,
  ignoreChanges: TEXTS,
  hideDiff: { description: "a list", fits: Array.isArray },
  replaceOnChanges: TEXTS,
  replacementTrigger: { description: "a value", fits: () => true, holdsValues: true },
  refreshBeforeUpdate: FLAG,
  viewOf: TEXT,
  resourceHooks: TEXT_LISTS,
  extensionRef: TEXT,
  extension: MAP,
  idHoldsSecret: FLAG,
  pastMoves: TEXTS,
  readOutputs: TEXTS,
} satisfies Record<Exclude<keyof ResourceState, "unknownFields">, Shape>;

const SHAPES = new Map<string, Shape>(Object.entries(FIELDS));

function damaged(problem: string): UserError {
  return new UserError(problem, { code: "state/damaged" });
}

/** Go writes an empty list as `null`. */
function withEmptyLists(lists: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(lists).map(([key, list]) => [key, list ?? []]));
}

/** Secrets come back sealed with the key of this identity. */
export function decodeResource(json: unknown, keyIdentity: string): ResourceState {
  if (!isObject(json)) throw damaged("It must be an object.");
  const resource: JsonObject = { custom: false, inputs: {}, outputs: {} };
  const seal = (ciphertext: string): SealedSecret => new SealedSecret(ciphertext, keyIdentity);
  for (const name of Object.keys(json)) {
    const value = json[name];
    const shape = SHAPES.get(name);
    if (!shape) setProperty((resource.unknownFields ??= {}) as JsonObject, name, value);
    else if (value === null) continue;
    else if (!shape.fits(value)) throw damaged(`Its "${name}" must be ${shape.description}.`);
    else if (shape.holdsValues) resource[name] = decodeValue(value, seal);
    else if (shape === TEXT_LISTS) resource[name] = withEmptyLists(value as JsonObject);
    else if (value !== "") resource[name] = value;
  }
  if (!parseUrn((resource.urn as string | undefined) ?? "")) throw damaged('It has no valid "urn".');
  if (!resource.type) throw damaged('It has no "type".');
  return resource as unknown as ResourceState;
}

function isEmpty(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return !value;
  return Object.values(value).every((member) => member === undefined);
}

export function encodeResource(resource: ResourceState, writeSecret: WriteSecret): JsonObject {
  const json: JsonObject = {};
  for (const [name, shape] of SHAPES) {
    const value = resource[name as keyof ResourceState];
    if (value === undefined || value === null) continue;
    const encoded = shape.holdsValues ? encodeValue(value as PropertyValue, writeSecret) : value;
    if (name === "custom" || name === "replacementTrigger" || !isEmpty(encoded)) json[name] = encoded;
  }
  return resource.unknownFields ? { ...json, ...resource.unknownFields } : json;
}
