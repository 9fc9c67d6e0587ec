import type { Description } from "../description/index.js";
import type { Path } from "../diagnostics.js";

export type Bump = "major" | "minor" | "patch";

export type ChangeKind =
  | "added"
  | "removed"
  | "moved"
  | "renamed"
  | "reference"
  | "type"
  | "required"
  | "default"
  | "secret"
  | "replacement"
  | "signature"
  | "alias"
  | "updates"
  | "upgrades"
  | "deprecation"
  | "documentation"
  | "language"
  | "package";

export interface Change {
  /** The smallest release that may hold this change. */
  readonly bump: Bump;
  readonly kind: ChangeKind;
  /** A JSON pointer into the new schema, or into the old one for what was removed. */
  readonly pointer: string;
  readonly message: string;
}

export interface SchemaDiff {
  readonly bump: Bump;
  /** The largest first. */
  readonly changes: readonly Change[];
}

/** One thing that is being compared, and where its changes go. */
export class Subject {
  constructor(
    readonly changes: Change[],
    readonly at: Path,
    /** Such as `input "size" of shop:index:Shelf`. */
    readonly label: string,
  ) {}

  /** A part of this subject, under the given keys. */
  part(label: string, ...keys: string[]): Subject {
    const at = keys.reduce((path, key) => path.to(key), this.at);
    return new Subject(this.changes, at, label);
  }

  /** `predicate` completes a sentence that starts with the label. */
  note(bump: Bump, kind: ChangeKind, predicate: string): void {
    this.changes.push({ bump, kind, pointer: this.at.pointer, message: `The ${this.label} ${predicate}.` });
  }
}

export interface Documented {
  readonly description: Description | undefined;
  readonly deprecation?: Description | undefined;
}

export function compareDocs(subject: Subject, before: Documented, after: Documented): void {
  if (after.deprecation && !before.deprecation) subject.note("minor", "deprecation", "is now deprecated");
  else if (before.deprecation?.text !== after.deprecation?.text)
    subject.note("patch", "deprecation", "has a changed deprecation notice");
  if (before.description?.text !== after.description?.text) {
    subject.note("patch", "documentation", "has a new description");
  }
}

/** Pairs the items of two lists by key. One side of a pair may be missing. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): [key: string, before: Item | undefined, after: Item | undefined][] {
  const [olds, news] = [before, after].map((items) => new Map(items.map((item) => [keyOf(item), item])));
  const keys = new Set([...olds!.keys(), ...news!.keys()]);
  return Array.from(keys, (key) => [key, olds!.get(key), news!.get(key)]);
}
