import { describeType } from "../describe-type.js";
import { quote } from "../diagnostics.js";
import type { Property } from "../model.js";
import { isAssignable, refusesOutputs } from "./assignable.js";
import { compareDocs, pairUp, type Subject } from "./changes.js";

/** Whether programs write these properties, read them, or both. */
export interface Sides {
  readonly input: boolean;
  readonly output: boolean;
}

export const INPUT: Sides = { input: true, output: false };
export const OUTPUT: Sides = { input: false, output: true };
export const BOTH: Sides = { input: true, output: true };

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

function compareDefaults(subject: Subject, before: Property, after: Property): void {
  if (before.default !== after.default) {
    const bump = before.default === undefined ? "minor" : "major";
    subject.note(bump, "default", `changed its default from ${quote(before.default)} to ${quote(after.default)}`);
  }
  if (before.environment.join() !== after.environment.join()) {
    const keepsOrder = before.environment.every((name, index) => after.environment[index] === name);
    const predicate = `now takes its default from the variables ${quote(after.environment)}`;
    subject.note(keepsOrder ? "minor" : "major", "default", predicate);
  }
}

function compareProperty(subject: Subject, before: Property, after: Property, sides: Sides): void {
  compareTypes(subject, before, after, sides);
  if (before.required !== after.required) {
    const breaks = after.required ? sides.input : sides.output;
    subject.note(breaks ? "major" : "minor", "required", `is now ${after.required ? "required" : "optional"}`);
  }
  if (before.constant !== after.constant) {
    subject.note("major", "type", `changed its constant from ${quote(before.constant)} to ${quote(after.constant)}`);
  }
  if (sides.input) compareDefaults(subject, before, after);
  if (before.secret !== after.secret) {
    subject.note(after.secret ? "minor" : "major", "secret", after.secret ? "is now secret" : "is no longer secret");
  }
  if (before.replaceOnChanges !== after.replaceOnChanges) {
    const predicate = `${after.replaceOnChanges ? "now" : "no longer"} replaces the resource when it changes`;
    subject.note(after.replaceOnChanges ? "major" : "minor", "replacement", predicate);
  } else if (before.willReplaceOnChanges !== after.willReplaceOnChanges) {
    const predicate = `is ${after.willReplaceOnChanges ? "now" : "no longer"} said to replace the resource when it changes`;
    subject.note("patch", "documentation", predicate);
  }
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

export function compareProperties(owner: Subject, { noun, keys, sides, before = [], after = [] }: PropertyLists): void {
  for (const [name, old, current] of pairUp(before, after, (property) => property.name)) {
    const subject = owner.part(`${noun} ${quote(name)} of the ${owner.label}`, ...keys, name);
    if (!current) subject.note("major", "removed", "was removed");
    else if (old) compareProperty(subject, old, current, sides);
    else if (current.required && sides.input) subject.note("major", "added", "was added, and is required");
    else subject.note("minor", "added", "was added");
  }
}
