// The list of resources as the service's replay has it: what the update placed, and then the rest of the base.
import type { Urn } from "@purlin/protocol/urn";
import { checkIntegrity, isProvider, referencesOf, referenceTo } from "../snapshot/index.js";
import type { EntryKey, ResourceState } from "../snapshot/index.js";

/** How a journal entry of Pulumi's names a resource: by its index in the base, or by the operation that placed it. */
export type Position = { readonly removeOld: number } | { readonly removeNew: number };

interface Slot {
  readonly position: Position;
  readonly resource: ResourceState;
}

class Tally {
  readonly #counts = new Map<string, number>();

  change(names: Iterable<string>, by: number): void {
    for (const name of names) this.#counts.set(name, (this.#counts.get(name) ?? 0) + by);
  }

  has(name: string): boolean {
    return (this.#counts.get(name) ?? 0) > 0;
  }
}

/** The names by which it refers to others. */
function needsOf(resource: ResourceState): string[] {
  const urns: Urn[] = referencesOf(resource).map(({ urn }) => urn);
  return resource.provider ? [...urns, resource.provider] : urns;
}

/** The names by which others refer to it. */
function namesOf(resource: ResourceState): string[] {
  return isProvider(resource) ? [resource.urn, referenceTo(resource)] : [resource.urn];
}

function linksOf(resource: ResourceState): string {
  return JSON.stringify([namesOf(resource), needsOf(resource)]);
}

/** Most changes keep a valid state valid, which counts can show. Only after any other is the whole list checked. */
export class Mirror {
  readonly #placed = new Map<EntryKey, Slot>();
  readonly #base = new Map<EntryKey, Slot>();
  readonly #placedNames = new Tally();
  readonly #needed = new Tally();
  /** The names of what has left its place since the last check. */
  #vacated: string[] = [];
  #isInDoubt = false;

  constructor(base: Iterable<readonly [EntryKey, ResourceState]>) {
    for (const [key, resource] of base) {
      this.#base.set(key, { position: { removeOld: this.#base.size }, resource });
      this.#needed.change(needsOf(resource), 1);
    }
  }

  slot(key: EntryKey): Slot {
    return this.#placed.get(key) ?? this.#base.get(key)!;
  }

  isPlaced(key: EntryKey): boolean {
    return this.#placed.has(key);
  }

  place(key: EntryKey, resource: ResourceState, operationId: number): void {
    const needs = needsOf(resource);
    if (!needs.every((name) => this.#placedNames.has(name))) this.#isInDoubt = true;
    this.#placed.set(key, { position: { removeNew: operationId }, resource });
    this.#placedNames.change(namesOf(resource), 1);
    this.#needed.change(needs, 1);
  }

  replace(key: EntryKey, resource: ResourceState): void {
    const { position, resource: old } = this.slot(key);
    const isPlaced = this.isPlaced(key);
    (isPlaced ? this.#placed : this.#base).set(key, { position, resource });
    if (linksOf(old) === linksOf(resource)) return;
    this.#isInDoubt = true;
    this.#needed.change(needsOf(old), -1);
    this.#needed.change(needsOf(resource), 1);
    if (!isPlaced) return;
    this.#placedNames.change(namesOf(old), -1);
    this.#placedNames.change(namesOf(resource), 1);
  }

  remove(key: EntryKey): void {
    const { resource } = this.slot(key);
    const names = namesOf(resource);
    if (this.#placed.delete(key)) {
      this.#placedNames.change(names, -1);
      if (names.some((name) => this.#needed.has(name))) this.#isInDoubt = true;
    }
    this.#base.delete(key);
    this.#vacated.push(...names);
    this.#needed.change(needsOf(resource), -1);
  }

  isValid(): boolean {
    const mayDangle = this.#vacated.some((name) => this.#needed.has(name) && !this.#placedNames.has(name));
    const needsCheck = mayDangle || this.#isInDoubt;
    this.#vacated = [];
    this.#isInDoubt = false;
    if (!needsCheck) return true;
    const resources = [...this.#placed.values(), ...this.#base.values()].map(({ resource }) => resource);
    return checkIntegrity({ resources }).length === 0;
  }
}
