// On the wire and in state, a special value is a map whose signature key says what it is.
import { UserError } from "../error-codes.js";
import { parseUrn, type Urn } from "../urn.js";
import { Archive, Asset, OutputValue, ResourceReference, UNKNOWN } from "./types.js";
import { isArchive, isAsset, isList, isMap, isOutputValue, isSecret, isUnknown, makeSecret } from "./types.js";
import type { PropertyMap, PropertyValue, SpecialValue } from "./types.js";

export const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
export const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";
export const ASSET_SIGNATURE = "c44067f5952c0a294b673a41bacd8c17";
export const ARCHIVE_SIGNATURE = "0def7320c3a5731c473e5ecbe6d01bc7";
const RESOURCE_SIGNATURE = "5cf8f73096256a8f31e491e813e4eb8e";
const OUTPUT_SIGNATURE = "d0e6a833031e9bbcd3f4e8bde6ca49a4";
const BYTE_STRING_SIGNATURE = "803fd3297a5875dc03ca845dda5d2a98";

/** How an unknown value or ID is written. */
export const UNKNOWN_TEXT = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

// Go plugins have one for each type of unknown.
const UNKNOWN_TEXTS = new Set([
  UNKNOWN_TEXT,
  "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  "030794c1-ac77-496b-92df-f27374a8bd58",
  "e48ece36-62e2-4504-bad9-02848725956a",
  "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
]);

export function isUnknownText(text: string): boolean {
  return text.length === UNKNOWN_TEXT.length && UNKNOWN_TEXTS.has(text);
}

/** Pulumi's form of a text that is not UTF-8. It is read as a plain map. */
export function isByteString(value: PropertyValue): boolean {
  return isMap(value) && value[SIGNATURE_KEY] === BYTE_STRING_SIGNATURE;
}

function signed(signature: string, fields: Record<string, PropertyValue | undefined>): PropertyMap {
  const map: Record<string, PropertyValue> = { [SIGNATURE_KEY]: signature };
  for (const [key, value] of Object.entries(fields)) {
    if (value !== undefined) map[key] = value;
  }
  return map;
}

/** One level of the written form: what the value holds may still be special. */
export function toSignatureForm(value: SpecialValue): PropertyMap | string {
  if (isUnknown(value)) return UNKNOWN_TEXT;
  if (isSecret(value)) return { [SIGNATURE_KEY]: SECRET_SIGNATURE, value: value.value };
  if (isAsset(value)) {
    return signed(ASSET_SIGNATURE, { hash: value.hash, text: value.text, path: value.path, uri: value.uri });
  }
  if (isArchive(value)) {
    return signed(ARCHIVE_SIGNATURE, { hash: value.hash, assets: value.assets, path: value.path, uri: value.uri });
  }
  if (isOutputValue(value)) {
    return signed(OUTPUT_SIGNATURE, {
      value: isUnknown(value.value) ? undefined : value.value,
      secret: value.secret || undefined,
      dependencies: value.dependencies.length > 0 ? value.dependencies : undefined,
    });
  }
  const id = isUnknown(value.id) ? "" : value.id;
  return signed(RESOURCE_SIGNATURE, { urn: value.urn, id, packageVersion: value.packageVersion });
}

function malformed(what: string): UserError {
  return new UserError(`A property value is malformed: ${what}.`, { code: "value/malformed" });
}

/** Some SDKs wrap a field in an output value. */
function field(map: PropertyMap, key: string): PropertyValue | undefined {
  const value = map[key];
  return isOutputValue(value) ? value.value : value;
}

function textField(map: PropertyMap, key: string): string | undefined {
  const value = field(map, key) ?? undefined;
  if (value === undefined || typeof value === "string") return value;
  throw malformed(`its "${key}" is not text`);
}

function readSource(map: PropertyMap): Pick<Asset, "hash" | "path" | "uri"> {
  const [hash, path, uri] = ["hash", "path", "uri"].map((key) => textField(map, key) || undefined);
  return { hash, path, uri };
}

function readArchive(map: PropertyMap): Archive {
  const assets = (field(map, "assets") ?? undefined) as Archive["assets"];
  if (assets !== undefined && !Object.values(assets).every((member) => isAsset(member) || isArchive(member))) {
    throw malformed("an archive may hold only assets and archives");
  }
  return new Archive({ ...readSource(map), assets });
}

function readReference(map: PropertyMap): ResourceReference {
  const urn = parseUrn(textField(map, "urn") ?? "");
  if (!urn) throw malformed("a resource reference has no URN");
  const id = isUnknown(field(map, "id")) ? "" : textField(map, "id");
  return new ResourceReference(urn, id === "" ? UNKNOWN : id, textField(map, "packageVersion") || undefined);
}

function readOutput({ value, secret, dependencies }: PropertyMap): OutputValue {
  const urns = isList(dependencies) ? (dependencies as readonly Urn[]) : [];
  return new OutputValue(value === undefined ? UNKNOWN : value, secret === true, urns);
}

/** The inverse of `toSignatureForm`, for a map whose members are converted already. Other maps pass through. */
export function fromSignatureForm(map: PropertyMap): PropertyValue {
  switch (map[SIGNATURE_KEY]) {
    case SECRET_SIGNATURE:
      return makeSecret(map["value"] ?? null);
    case ASSET_SIGNATURE:
      return new Asset({ ...readSource(map), text: textField(map, "text") });
    case ARCHIVE_SIGNATURE:
      return readArchive(map);
    case RESOURCE_SIGNATURE:
      return readReference(map);
    case OUTPUT_SIGNATURE:
      return readOutput(map);
    default:
      return map;
  }
}

/** A key that Purlin's engine adds to previewed outputs: one that is missing is unset, and not unknown. */
export const NO_OTHER_OUTPUTS = "__noOtherOutputs";
