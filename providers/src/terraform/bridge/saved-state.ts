// A Terraform resource in a stack's state: its attributes as outputs, and the rest in the output `__meta`.
import { containsSecret, makeSecret, revealSecrets } from "@purlin/protocol/values";
import type { PropertyMap } from "@purlin/protocol/values";
import { UserError } from "@purlin/support";
import { fieldNamed, type ObjectShape } from "../schema/shapes.js";
import { fromProperties } from "../values/from-properties.js";
import { layoutOf, toStateJson, type Layout } from "../values/layout.js";
import { markCopies, secretTexts } from "../values/secrets.js";
import { toProperties } from "../values/to-properties.js";
import { memberOf, withoutUnknowns, type TfObject, type TfValue } from "../values/types.js";
import type { Instance, MemberCalls } from "./calls.js";
import type { SavedIdentity } from "./identity.js";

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
}

/** The ID that Pulumi's bridge gives a resource which has none. */
export const NO_ID = "missing ID";

export interface SavedInstance extends Instance {
  readonly tainted?: boolean;
  /** It was saved under an older version of its schema. */
  readonly upgraded?: boolean;
}

/** Secret are the sensitive attributes, those whose input is secret, and any copies of either. */
export function toOutputs(calls: MemberCalls, state: TfValue, inputs: PropertyMap): PropertyMap {
  const outputs = toProperties(calls.shape, state, inputs);
  const texts = [...calls.reporting.secrets, ...secretTexts(outputs)];
  return markCopies(outputs, [...texts, ...texts.map((text) => Buffer.from(text).toString("base64"))]);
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
  };
  const text = JSON.stringify(meta);
  // The identity and the private data can repeat a secret, and the type of a dynamic value spells out its keys.
  return { ...outputs, __meta: containsSecret(outputs) ? makeSecret(text) : text };
}

/** An ID is never secret, so a sensitive `id` is not used. */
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
  const json = meta.layout ? toStateJson(outputs, meta.layout) : fromProperties(calls.shape, outputs).config;
  const state = await calls.upgrade(json, version);
  const privateData = Buffer.from(meta.private_state ?? "", "base64");
  const identity = meta.identity && (await calls.upgradeIdentity(meta.identity));
  return { state, privateData, identity, tainted: meta.tainted, upgraded: version < calls.schema.version };
}
