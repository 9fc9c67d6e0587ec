// Asks the providers what it takes to tell whether two resources have one object.
import { readSavedSettings, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { holdsPlace } from "@purlin/support/setting-names";
import { withAllMadeUp, withDifferencesMadeUp, withIdMadeUp } from "../planner/decoys.js";
import type { Entry } from "../planner/graph.js";
import { areOfOneKind, compareObjects, compareUnread, isAdopted } from "../planner/same-object.js";
import { isNextVersionOf, showsInputOf } from "../planner/same-object.js";
import type { Comparison, Identity, Reading, Sighting } from "../planner/same-object.js";
import { mayBeRenamedTo, shareAnAddress } from "../planner/shared-address.js";
import { configOf } from "../providers/settings.js";
import { ask, type Run } from "../run/run.js";
import { readObject } from "./read-object.js";

function read(run: Run, state: ResourceState): Promise<Reading> {
  return ask(run, () => readObject(run, state));
}

export async function sight(run: Run, { state }: Entry): Promise<Sighting> {
  return { state, reading: await read(run, state) };
}

export async function identify(run: Run, pair: Omit<Comparison, "place">): Promise<Identity> {
  const [old, other] = [pair.old.state, pair.other.state];
  if (!areOfOneKind(old, other)) {
    // The other may be a part of the old object, such as its policy, so this is no proof that they are one.
    return pair.otherFollows && (showsInputOf(pair.old, other) || isNextVersionOf(old, other))
      ? "unknown"
      : "different";
  }
  const comparison = { ...pair, place: await comparePlaces(run, old, other) };
  const atSight = compareObjects(comparison);
  if (atSight === "different" && isRivalForAddress(comparison)) {
    return (await lookUpWhatTheyShare(run, old, other)) === "found" ? "same" : "different";
  }
  if (atSight === "probe") return probeOneId(run, comparison);
  if (atSight === "probe-twins") return probeTwins(run, comparison);
  return atSight === "probe-without-id" ? probeWithoutId(run, comparison) : atSight;
}

/** A run that left the old one out may have put the other at its path, with nothing to mark it as a successor. */
function isRivalForAddress({ old, other, place, otherFollows }: Comparison): boolean {
  const bothFound = typeof old.reading === "object" && typeof other.reading === "object";
  return !otherFollows && bothFound && place === "same" && shareAnAddress(old.state, other.state);
}

/** `unproven`: the provider found it, but does not deny an object that is wholly made up. */
async function lookUpWhatTheyShare(
  run: Run,
  old: ResourceState,
  other: ResourceState,
): Promise<"found" | "not-found" | "unproven"> {
  if (typeof (await read(run, withIdMadeUp(withDifferencesMadeUp(old, other)))) !== "object") return "not-found";
  return (await read(run, withAllMadeUp(old))) === "absent" ? "found" : "unproven";
}

/** Two with one ID are one object if it is found whatever the inputs in which they differ. */
async function probeOneId(run: Run, comparison: Comparison): Promise<Identity> {
  const [old, other] = [comparison.old.state, comparison.other.state];
  const finds = async (decoy: ResourceState): Promise<boolean> => typeof (await read(run, decoy)) === "object";

  const reading = await read(run, withDifferencesMadeUp(old, other));
  if (reading === "absent") return "different";
  // A parent that does not exist is often an error. That is too little to risk what cannot be made again.
  if (reading === "unreadable") return isAdopted(other) || other.protect ? "unknown" : "different";
  const findsAnything = (await finds(withIdMadeUp(old))) && (await finds(withAllMadeUp(old)));
  if (findsAnything) return compareUnread(comparison);
  return comparison.place === "same" || isAdopted(other) ? "same" : "unknown";
}

/** Where IDs are digests or constants, two are one object if it is found by what they have in common alone. */
async function probeWithoutId(run: Run, comparison: Comparison): Promise<Identity> {
  const [old, other] = [comparison.old.state, comparison.other.state];

  if (comparison.old.reading !== "unreadable") {
    const shared = await lookUpWhatTheyShare(run, old, other);
    if (shared === "not-found") return "different";
    if (shared === "found") return comparison.place === "same" ? "same" : "unknown";
  }
  const isRename = comparison.place === "same" && mayBeRenamedTo(old, other);
  return isRename || shareAnAddress(old, other) ? "unknown" : "different";
}

/** Two that are equal and have no real ID are one object if the provider looks objects up at all. */
async function probeTwins(run: Run, { old, place }: Comparison): Promise<Identity> {
  const reading = await read(run, withAllMadeUp(old.state));
  return reading === "absent" && place === "same" ? "same" : "different";
}

async function comparePlaces(run: Run, old: ResourceState, other: ResourceState): Promise<Comparison["place"]> {
  const recorded = compareRecordedPlaces(old, other);
  if (recorded === "elsewhere" || old.provider === other.provider) return recorded;
  const settingsOf = async (state: ResourceState): Promise<PropertyMap> => {
    const { version: _version, ...settings } = configOf((await run.providers.get(state.provider)).state.inputs);
    return settings;
  };
  if (valuesEqual(await settingsOf(old), await settingsOf(other))) return recorded;
  return (await run.providers.canTakeOver(old.provider ?? "", other.provider ?? "")) ? "unsure" : "elsewhere";
}

/** A provider in TypeScript records with each resource the settings that it was made with. */
function compareRecordedPlaces(old: ResourceState, other: ResourceState): Comparison["place"] {
  const [oldRecord, otherRecord] = [old, other].map(({ outputs }) => readSavedSettings(outputs));
  if (!oldRecord || !otherRecord) return "same";
  const [before, after] = [oldRecord.values, otherRecord.values];
  const changed = Object.keys({ ...before, ...after }).filter((name) => !valuesEqual(before[name], after[name]));
  if (changed.length > 0 && old.urn === other.urn && otherRecord.moved) return "elsewhere";
  return changed.some((name) => holdsPlace(name, before[name])) ? "unsure" : "same";
}
