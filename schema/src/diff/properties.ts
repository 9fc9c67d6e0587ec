import { formerNamesOf, kitOptionsOf } from "@purlin/support/kit-options";
import { describeType } from "../describe-type.js";
import { quote } from "../diagnostics.js";
import type { Property } from "../model.js";
import { isAssignable, refusesOutputs } from "./assignable.js";
import { compareDocs, pairUp, type ChangeKind, type Subject } from "./changes.js";

/** Whether programs write these properties, read them, or both. */
export interface Sides {
  readonly input: boolean;
  readonly output: boolean;
  /** A change to any of them replaces a resource. */
  readonly replaces?: boolean;
}

export const INPUT: Sides = { input: true, output: false };
export const OUTPUT: Sides = { input: false, output: true };
export const BOTH: Sides = { input: true, output: true };

function isRequired(property: Property): boolean {
  return property.required || kitOptionsOf(property).required === true;
}

function compareTypes(subject: Subject, { type: before }: Property, { type: after }: Property, sides: Sides): void {
  const [takesAll, givesNoMore] = [isAssignable(before, after), isAssignable(after, before)];
  if (!takesAll || !givesNoMore) {
    const breaks = (sides.input && !takesAll) || (sides.output && !givesNoMore);
    subject.note(breaks ? "major" : "minor", "type", `changed from ${describeType(before)} to ${describeType(after)}`);
  }
  if (!sides.input) return;
  if (refusesOutputs(before, after)) subject.note("major", "type", "is now plain, and no longer takes Outputs");
  else if (refusesOutputs(after, before)) subject.note("minor", "type", "now takes Outputs");
}

export function forcesReplacement({ replaceOnChanges, willReplaceOnChanges }: Property): boolean {
  return replaceOnChanges || willReplaceOnChanges;
}

/** A value that appears by itself is a change to each resource that left it out. */
function noteNewValue(subject: Subject, kind: ChangeKind, predicate: string, property: Property, sides: Sides): void {
  if (!sides.replaces && !forcesReplacement(property)) subject.note("minor", kind, predicate);
  else subject.note("major", "replacement", `${predicate}, which would replace existing resources`);
}

function compareDefaults(subject: Subject, before: Property, after: Property, sides: Sides): void {
  if (before.default !== after.default) {
    const predicate = `changed its default from ${quote(before.default)} to ${quote(after.default)}`;
    if (before.default === undefined && !isRequired(before)) noteNewValue(subject, "default", predicate, after, sides);
    else subject.note(before.default === undefined ? "minor" : "major", "default", predicate);
  }
  if (before.environment.join() !== after.environment.join()) {
    const keepsOrder = before.environment.every((name, index) => after.environment[index] === name);
    const predicate = `now takes its default from the variables ${quote(after.environment)}`;
    if (keepsOrder && !isRequired(before)) noteNewValue(subject, "default", predicate, after, sides);
    else subject.note(keepsOrder ? "minor" : "major", "default", predicate);
  }
}

function compareReplacement(subject: Subject, before: Property, after: Property): void {
  const isNewInSdk = after.replaceOnChanges && !before.replaceOnChanges;
  if (isNewInSdk || (forcesReplacement(after) && !forcesReplacement(before))) {
    subject.note("major", "replacement", "now replaces the resource when it changes");
  } else if (forcesReplacement(before) && !forcesReplacement(after)) {
    subject.note("minor", "replacement", "no longer replaces the resource when it changes");
  }
  const [wasUnordered, isUnordered] = [before, after].map((property) => kitOptionsOf(property).unordered === true);
  if (wasUnordered !== isUnordered) {
    subject.note(isUnordered ? "minor" : "major", "type", `is ${isUnordered ? "now" : "no longer"} unordered`);
  }
  // A stack may skip the releases in which the name was still read.
  for (const name of formerNamesOf(before).filter((former) => !formerNamesOf(after).includes(former))) {
    if (name !== after.name) subject.note("major", "alias", `is no longer found in state as ${quote(name)}`);
  }
}

function compareProperty(subject: Subject, before: Property, after: Property, sides: Sides): void {
  compareTypes(subject, before, after, sides);
  if (isRequired(before) !== isRequired(after)) {
    const breaks = isRequired(after) ? sides.input : sides.output;
    subject.note(breaks ? "major" : "minor", "required", `is now ${isRequired(after) ? "required" : "optional"}`);
  }
  if (before.constant !== after.constant) {
    subject.note("major", "type", `changed its constant from ${quote(before.constant)} to ${quote(after.constant)}`);
  }
  if (sides.input) compareDefaults(subject, before, after, sides);
  if (before.secret !== after.secret) {
    subject.note(after.secret ? "minor" : "major", "secret", after.secret ? "is now secret" : "is no longer secret");
  }
  compareReplacement(subject, before, after);
  compareDocs(subject, before, after);
}

export interface PropertyLists {
  /** What one of them is called, such as "input". */
  readonly noun: string;
  /** The keys from the owner to the map of properties. */
  readonly keys: readonly string[];
  readonly sides: Sides;
  readonly before: readonly Property[] | undefined;
  readonly after: readonly Property[] | undefined;
}

function noteAdded(subject: Subject, property: Property, sides: Sides): void {
  const hasValue = (property.default ?? property.constant) !== undefined || property.environment.length > 0;
  if (sides.input && isRequired(property)) subject.note("major", "added", "was added, and is required");
  else if (sides.input && hasValue) noteNewValue(subject, "added", "was added with a default", property, sides);
  else subject.note("minor", "added", "was added");
}

function offeredFormerNames(properties: readonly Property[]): Set<string> {
  return new Set(properties.flatMap((property) => kitOptionsOf(property).renamedFrom ?? []));
}

export function compareProperties(owner: Subject, { noun, keys, sides, before = [], after = [] }: PropertyLists): void {
  const subjectOf = (name: string): Subject =>
    owner.part(`${noun} ${quote(name)} of the ${owner.label}`, ...keys, name);
  // The deprecated property that stands for an earlier name is a copy, and changes with its original.
  const [oldCopies, newCopies] = [offeredFormerNames(before), offeredFormerNames(after)];
  const olds = before.filter(({ name }) => !oldCopies.has(name));
  const news = after.filter(({ name }) => !newCopies.has(name));
  const successors = new Map(news.flatMap((property) => formerNamesOf(property).map((name) => [name, property.name])));
  const oldNames = new Set(olds.map(({ name }) => name));
  const nameToday = ({ name }: Property): string => {
    const successor = successors.get(name);
    return successor === undefined || oldNames.has(successor) ? name : successor;
  };
  for (const [name, old, current] of pairUp(olds, news, nameToday)) {
    if (!current) subjectOf(name).note("major", "removed", "was removed");
    else if (!old) noteAdded(subjectOf(name), current, sides);
    else compareProperty(subjectOf(name), old, current, sides);
    if (!old || old.name === name) continue;
    subjectOf(old.name).note(newCopies.has(old.name) ? "minor" : "major", "renamed", `was renamed to ${quote(name)}`);
  }
  for (const name of oldCopies) {
    if (!after.some((property) => property.name === name)) subjectOf(name).note("major", "removed", "was removed");
  }
}
