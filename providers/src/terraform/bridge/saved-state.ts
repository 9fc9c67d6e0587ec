// A Terraform resource in a stack's state: its attributes as outputs, and the rest in the output `__meta`.
import { containsSecret, makeSecret, revealSecrets, rewriteValue, type PropertyMap } from "@purlin/protocol/values";
import { UserError } from "../../error-codes.js";
import { fieldNamed, type ObjectShape } from "../schema/shapes.js";
import { fromProperties } from "../values/from-properties.js";
import { layoutOf, toStateJson, type Layout } from "../values/layout.js";
import { derivedForms, markCopies, secretTexts } from "../values/secrets.js";
import { toProperties } from "../values/to-properties.js";
import { memberOf, withoutUnknowns, type TfObject, type TfValue } from "../values/types.js";
import type { Instance, MemberCalls } from "./calls.js";
import type { FileDigests } from "./edited-files.js";
import type { SavedIdentity } from "./identity.js";
import { mayHoldSecrets } from "./private-data.js";
import type { SavedFolder } from "./working-folder.js";

const META_VERSION = 1;

/** The first two fields are those of Pulumi's bridge, whose state has only them. */
interface Meta {
  readonly schema_version?: string;
  readonly private_state?: string;
  readonly purlin?: number;
  readonly layout?: Layout;
  readonly identity?: SavedIdentity;
  /** Its create failed part of the way, so it must be replaced. */
  readonly tainted?: boolean;
  readonly folder?: SavedFolder;
  readonly files?: FileDigests;
}

/** The ID that Pulumi's bridge gives a resource which has none. */
export const NO_ID = "missing ID";

export interface SavedInstance extends Instance {
  readonly tainted?: boolean;
  /** It was saved under an older version of its schema. */
  readonly upgraded?: boolean;
  /** Where its provider ran when it was saved. */
  readonly folder?: SavedFolder;
  /** Of the files that it was made from. */
  readonly files?: FileDigests;
}

/** The engine takes a resource's ID from the output `id`, so it is there even when the attribute has another name. */
function withIdOutput(shape: ObjectShape, outputs: PropertyMap): PropertyMap {
  const field = fieldNamed(shape, "id");
  const given = field && !field.sensitive && field.property !== "id" ? outputs[field.property] : undefined;
  if (given === undefined) return outputs;
  return { ...outputs, id: rewriteValue(given, (value) => (typeof value === "number" ? String(value) : value)) };
}

/** Secret are the sensitive attributes, those whose input is secret, and whatever is seen to be made from either. */
export function toOutputs(calls: MemberCalls, state: TfValue, inputs: PropertyMap): PropertyMap {
  const outputs = withIdOutput(calls.shape, toProperties(calls.shape, state, inputs));
  const texts = new Set([...calls.reporting.secrets, ...secretTexts(outputs)]);
  return markCopies(outputs, [...texts].flatMap(derivedForms));
}

export function saveInstance(calls: MemberCalls, instance: SavedInstance, inputs: PropertyMap): PropertyMap {
  // After a failure, what the provider never came to know can still be unknown.
  const state = withoutUnknowns(instance.state) as TfObject;
  const outputs = toOutputs(calls, state, inputs);
  const { identity } = calls.schema;
  const meta: Meta = {
    schema_version: String(calls.schema.version),
    private_state: Buffer.from(instance.privateData).toString("base64") || undefined,
    purlin: META_VERSION,
    layout: layoutOf(calls.shape, state),
    identity: identity && instance.identity && { version: identity.version, values: instance.identity },
    tainted: instance.tainted || undefined,
    folder: calls.folder.saved,
    files: Object.keys(instance.files ?? {}).length > 0 ? instance.files : undefined,
  };
  const text = JSON.stringify(meta);
  // The identity can repeat a secret, the type of a dynamic value spells out its keys, and private data is anything.
  const isSecret = containsSecret(outputs) || mayHoldSecrets(instance.privateData);
  return { ...outputs, __meta: isSecret ? makeSecret(text) : text };
}

/** A sensitive `id` is a property like any other. */
export function idOf(shape: ObjectShape, state: TfObject): string | undefined {
  const id = fieldNamed(shape, "id")?.sensitive ? null : memberOf(state, "id");
  return (typeof id === "string" && id !== "") || typeof id === "number" ? String(id) : undefined;
}

function parseMeta(text: unknown): Meta {
  let meta: Meta;
  try {
    meta = text === undefined ? {} : { ...(JSON.parse(text as string) as Meta) };
  } catch {
    throw new UserError("The output __meta in this resource's state is not JSON.", {
      code: "terraform/bad-state",
      fix: "Restore an earlier state with `purlin stack restore`, or import the resource again.",
    });
  }
  if ((meta.purlin ?? META_VERSION) <= META_VERSION) return meta;
  throw new UserError("A newer version of Purlin saved this resource.", {
    code: "terraform/newer-state",
    fix: "Upgrade Purlin.",
  });
}

/** Whether these are a resource's saved outputs, and not the few values that a program gave to `get`. */
export function isSavedState(properties: PropertyMap): boolean {
  return ["__meta", "__pulumi_raw_state_delta", "id"].some((key) => properties[key] != null);
}

function stateJsonOf(outputs: PropertyMap, layout: Layout): unknown {
  const { id: _id, ...others } = outputs;
  const hasIdElsewhere = Object.values(layout.of ?? {}).some(({ name }) => name === "id");
  return toStateJson(hasIdElsewhere ? others : outputs, layout);
}

/** For a plan, which no read precedes under `--refresh=false`. An update would save today's folder over the old. */
export async function loadInstanceInPlace(calls: MemberCalls, saved: PropertyMap): Promise<SavedInstance> {
  const instance = await loadInstance(calls, saved);
  if (instance.folder !== calls.folder.saved && !(await calls.read(instance).catch(() => instance))) {
    calls.folder.refuseLeftBehind(instance.state, instance.folder, calls.reporting.mask);
  }
  return instance;
}

/** The provider brings the state up to its present schema. */
export async function loadInstance(calls: MemberCalls, saved: PropertyMap): Promise<SavedInstance> {
  const { __meta, ...outputs } = revealSecrets(saved) as PropertyMap;
  const meta = parseMeta(__meta);
  const version = Number(meta.schema_version ?? 0);
  if (version > calls.schema.version) {
    throw new UserError(`A newer version of the provider saved this ${calls.schema.name}.`, {
      code: "terraform/newer-state",
      fix: "Providers cannot downgrade state. Go back to the newer version with `purlin package add`.",
    });
  }
  const json = meta.layout ? stateJsonOf(outputs, meta.layout) : fromProperties(calls.shape, outputs).config;
  const state = await calls.upgrade(json, version);
  const privateData = Buffer.from(meta.private_state ?? "", "base64");
  const identity = meta.identity && (await calls.upgradeIdentity(meta.identity));
  const { tainted, folder, files } = meta;
  return { state, privateData, identity, tainted, folder, files, upgraded: version < calls.schema.version };
}
