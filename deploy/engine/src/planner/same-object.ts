// Whether two resources stand for one object. An ID alone cannot tell: it may be a constant, a hash of the contents,
// or a name that is only unique within a region or a bucket.
import { packageOfType, urnName } from "@purlin/protocol/urn";
import { revealSecrets, valuesEqual, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { objectIdOf } from "../providers/terraform/ids.js";
import { namesIn } from "./lookalikes.js";

const DYNAMIC_PROVIDER = "__provider";
/** The config of the run that made a dynamic resource. Most of it has no bearing on which object that is. */
const DYNAMIC_SETTINGS = "__settings";
/** What the `random` provider, the Terraform bridges and the `system` provider give in place of an ID. */
const PLACEHOLDER_IDS: ReadonlySet<string | undefined> = new Set(["none", "missing ID", "secret-path"]);
/** Their resources live in the state alone, so two with one ID, such as a time or a small number, share nothing. */
const PACKAGES_WITHOUT_OBJECTS: ReadonlySet<string> = new Set(["random", "time", "null", "tls"]);

/** The outputs that a provider finds now. */
export type Reading = PropertyMap | "absent" | "unreadable";

export interface Sighting {
  readonly state: ResourceState;
  readonly reading: Reading;
}

export interface Comparison {
  readonly old: Sighting;
  readonly other: Sighting;
  /** `unsure` when their providers' settings differ, but not in a way that would replace a resource. */
  readonly place: "same" | "unsure" | "elsewhere";
  /** This run made or changed the other resource. */
  readonly otherIsNew: boolean;
  /** The other resource may have been made to take the old one's place. */
  readonly otherFollows: boolean;
}

/** `unknown`: nothing can tell. A probe must find out by what the provider finds the object. */
export type Identity = "same" | "different" | "unknown" | "probe" | "probe-without-id" | "probe-twins";

export function compareObjects(comparison: Comparison): Identity {
  const { old, other, place, otherIsNew, otherFollows } = comparison;
  if (place === "elsewhere" || !areOfOneKind(old.state, other.state)) return "different";
  if (readsAsOther(old, other) || readsAsOther(other, old)) return "same";
  if (objectIdOf(old.state) !== objectIdOf(other.state)) return compareWithoutIds(comparison);

  const readings = [old.reading, other.reading];
  if (readings.includes("absent") && readings.some((reading) => typeof reading === "object")) return "different";

  const bothFound = typeof old.reading === "object" && typeof other.reading === "object";
  const readApart = bothFound && !alike(old.reading, other.reading);
  const sameInputs = alike(old.state.inputs, other.state.inputs);
  const adopted = isAdopted(other.state);
  if (place === "unsure") {
    // One name in two accounts is common. It shows in outputs such as an ARN.
    if (!(otherFollows || adopted) || (sameInputs && readApart)) return "different";
  }
  if (adopted && !PLACEHOLDER_IDS.has(other.state.id)) {
    return readApart && old.state.type === other.state.type ? "probe" : "same";
  }

  const indistinguishable = sameInputs && alike(old.state.outputs, other.state.outputs);
  // Equal resources with no real ID, such as two commands, can stand side by side. A protected one is not put at stake.
  const needsProof = otherIsNew || adopted || other.state.protect;
  if (namesNothing(old.state)) {
    if (indistinguishable && needsProof) return "same";
    const areTwins = indistinguishable && bothFound && !otherFollows && !hasNoObject(old.state);
    return areTwins ? "probe-twins" : compareWithoutIds(comparison);
  }
  if (hasNoObject(old.state)) return "different";
  if (indistinguishable) return place === "same" ? "same" : "unknown";
  if (bothFound) return "probe";
  // A provider that does not find what it has just made cannot be believed.
  const bothGone = readings.every((reading) => reading === "absent") && !otherIsNew;
  return bothGone ? "different" : compareUnread(comparison);
}

function compareWithoutIds({ old, other, otherFollows }: Comparison): Identity {
  const mayBeOne = otherFollows && !hasNoObject(old.state) && old.reading !== "absent" && other.reading !== "absent";
  return mayBeOne && haveNameInCommon(old.state, other.state) ? "probe-without-id" : "different";
}

export function hasNoObject({ type }: ResourceState): boolean {
  return PACKAGES_WITHOUT_OBJECTS.has(packageOfType(type));
}

function haveNameInCommon(old: ResourceState, other: ResourceState): boolean {
  const names = new Set(namesIn(old));
  return namesIn(other).some((name) => names.has(name));
}

/** For two with one ID, when reading them says nothing. Those that a program has declared side by side are two. */
export function compareUnread({ old, other, place, otherFollows }: Comparison): Identity {
  const sameInputs = place === "same" && alike(old.state.inputs, other.state.inputs);
  if (sameInputs || isAdopted(other.state)) return "same";
  return otherFollows ? "unknown" : "different";
}

/** The text inputs for which its object now has another value than was saved, each with that value. */
export function changedTexts(state: ResourceState, reading: PropertyMap): Map<string, string> {
  const changed = new Map<string, string>();
  for (const key of Object.keys(state.inputs).filter((name) => !name.startsWith("__"))) {
    const [saved, found] = [state.outputs, reading].map((map) => revealSecrets(map[key] ?? null));
    if (typeof found === "string" && typeof saved === "string" && found !== saved) changed.set(key, found);
  }
  return changed;
}

/** Whether the old resource now shows, as one of its own inputs, what the other was given. */
export function showsInputOf({ state, reading }: Sighting, other: ResourceState): boolean {
  if (typeof reading !== "object") return false;
  return [...changedTexts(state, reading)].some(([key, text]) => revealSecrets(other.inputs[key] ?? null) === text);
}

export function areOfOneKind(old: ResourceState, other: ResourceState): boolean {
  if (old.urn === other.urn) return true;
  if (old.type === other.type) return haveOneDynamicProvider(old, other);
  return isAdopted(other) && typeFamily(old.type) === typeFamily(other.type);
}

/** As when a `Bucket` is rewritten as a `BucketV2` with no alias, and the create finds the name to be its own. */
export function isNextVersionOf(old: ResourceState, other: ResourceState): boolean {
  const areVersions = old.type !== other.type && typeFamily(old.type) === typeFamily(other.type);
  const isVersioned = [old, other].some(({ type }) => /V\d+$/.test(type));
  return areVersions && isVersioned && objectIdOf(old) === objectIdOf(other) && !namesNothing(old);
}

/** Dynamic resources all have one type. Ours record their class as `kind`, and Pulumi's hold their provider's code. */
function haveOneDynamicProvider(old: ResourceState, other: ResourceState): boolean {
  const texts = [old, other].map(({ inputs }) => revealSecrets(inputs[DYNAMIC_PROVIDER] ?? null));
  const [oldKind, otherKind] = texts.map((text) => /"kind":"([^"]*)"/.exec(typeof text === "string" ? text : "")?.[1]);
  if (oldKind === undefined && otherKind === undefined) return valuesEqual(texts[0], texts[1]);
  return oldKind === undefined || otherKind === undefined || oldKind === otherKind;
}

/** Providers offer one kind of object under several modules, and as `Bucket` and `BucketV2`. */
function typeFamily(type: string): string {
  const member = type.slice(type.lastIndexOf(":") + 1);
  return `${packageOfType(type)}:${member.replace(/V\d+$/, "")}`;
}

/** It was found by its ID, which therefore names it. */
export function isAdopted({ external, importID }: ResourceState): boolean {
  return Boolean(external || importID);
}

function alike(left: PropertyMap, right: PropertyMap): boolean {
  const plain = (map: PropertyMap): PropertyValue =>
    revealSecrets({ ...map, [DYNAMIC_PROVIDER]: null, [DYNAMIC_SETTINGS]: null });
  return valuesEqual(plain(left), plain(right));
}

/** The second resource has written over the first one's object. */
function readsAsOther({ state, reading }: Sighting, other: Sighting): boolean {
  if (typeof reading !== "object" || Object.keys(reading).length === 0) return false;
  return alike(reading, other.state.outputs) && !alike(reading, state.outputs);
}

/** A plain word or a digit, such as `none` or `1`, that comes from neither the inputs nor the resource's name. */
function namesNothing(state: ResourceState): boolean {
  const id = objectIdOf(state) ?? "";
  if (PLACEHOLDER_IDS.has(id)) return true;
  return /^([a-z_-]*|\d)$/i.test(id) && !isMadeOf(id, [urnName(state.urn), ...namesIn(state)]);
}

/** Such as a random one or a digest: it is no constant, and has no part of the inputs or of the resource's name. */
export function hasOpaqueId(state: ResourceState): boolean {
  return !namesNothing(state) && !isMadeOf(objectIdOf(state) ?? "", [urnName(state.urn), ...namesIn(state)]);
}

function isMadeOf(id: string, texts: readonly string[]): boolean {
  const idWords = delimited(id);
  return texts.map(delimited).some((words) => idWords.includes(words) || words.includes(idWords));
}

function delimited(text: string): string {
  return `-${text.toLowerCase()}-`.replaceAll(/[^a-z\d]+/g, "-").replace(/^-$/, "--");
}
