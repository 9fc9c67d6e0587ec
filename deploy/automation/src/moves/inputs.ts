// A resource's inputs in a form that can be compared in spite of what a preview does not know.
import { urnName } from "@purlin/protocol/urn";
import { isResourceReference, isUnknownText, revealSecrets, rewriteValue, toJson } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";

interface Leaf {
  /** The top-level input that it is in. */
  readonly key: string;
  /** It starts with the path of everything that it is in. */
  readonly path: string;
  readonly value: JsonValue;
}

const DYNAMIC_PROVIDER = "__provider";

/** Dynamic resources have one type, so their class must tell them apart. The rest of what ours record changes with any edit. */
function withDynamicKind(inputs: PropertyMap): PropertyMap {
  const code = inputs[DYNAMIC_PROVIDER];
  const kind = typeof code === "string" ? /\n\/\/.*?"kind":"([^"]*)"/.exec(code)?.[1] : undefined;
  return kind === undefined ? inputs : { ...inputs, [DYNAMIC_PROVIDER]: kind };
}

/** A provider's notes, such as `__defaults`. */
function isNote(key: string): boolean {
  return key.startsWith("__") && key !== DYNAMIC_PROVIDER;
}

function leavesIn(value: JsonValue, key: string, path: string): Leaf[] {
  if (value === null) return [];
  if (typeof value !== "object") return [{ key, path, value }];
  const members = Object.entries(value).filter(([name]) => !isNote(name));
  members.sort(([left], [right]) => (left < right ? -1 : 1));
  return members.flatMap(([name, member]) => leavesIn(member, path ? key : name, `${path}${JSON.stringify(name)}/`));
}

export class Inputs {
  readonly #leaves: readonly Leaf[];
  /** The paths that a preview does not know, and the top-level inputs that they are in. */
  readonly unknownPaths: readonly string[];
  readonly unknownKeys: ReadonlySet<string>;
  /** The unknown paths, and those of names that the provider seems to have made up from the resource's own. */
  readonly openPaths: readonly string[];

  constructor({ urn, inputs }: ResourceState) {
    // A resource among the inputs may have moved too.
    const byId = (value: PropertyValue): PropertyValue => (isResourceReference(value) ? (value.id ?? null) : value);
    const json = toJson(rewriteValue(withDynamicKind(revealSecrets(inputs) as PropertyMap), byId), () => null);
    this.#leaves = leavesIn(json, "", "");
    const unknown = this.#leaves.filter(({ value }) => typeof value === "string" && isUnknownText(value));
    const name = urnName(urn).toLowerCase();
    const madeUp = this.#leaves.filter(({ value }) => {
      const text = typeof value === "string" ? value.toLowerCase() : "";
      return text.startsWith(name) && /^-?[\da-f]{7,8}(\.\w+)?$/.test(text.slice(name.length));
    });
    this.unknownPaths = unknown.map(({ path }) => path);
    this.unknownKeys = new Set(unknown.map(({ key }) => key));
    this.openPaths = [...unknown, ...madeUp].map(({ path }) => path);
  }

  has(key: string): boolean {
    return this.#leaves.some((leaf) => leaf.key === key);
  }

  /** The same for two resources if they are equal outside `ignored`. */
  fingerprint(ignored: readonly string[]): string {
    return JSON.stringify(this.#outside(ignored));
  }

  /** The share of the top-level inputs that are equal to those of `old`, as far as they are known. */
  likenessTo(old: Inputs): number {
    const [before, after] = [old, this].map((inputs) => {
      const texts = new Map<string, string>();
      for (const leaf of inputs.#outside(this.openPaths))
        texts.set(leaf.key, (texts.get(leaf.key) ?? "") + JSON.stringify(leaf));
      return texts;
    });
    const keys = [...new Set([...before!.keys(), ...after!.keys()])];
    return keys.length === 0 ? 1 : keys.filter((key) => before!.get(key) === after!.get(key)).length / keys.length;
  }

  #outside(ignored: readonly string[]): Leaf[] {
    return this.#leaves.filter(({ path }) => !ignored.some((start) => path.startsWith(start)));
  }
}

const known = new WeakMap<ResourceState, Inputs>();

/** As far as a preview knows those of `next`. */
export function haveEqualInputs(old: ResourceState, next: ResourceState): boolean {
  const { openPaths } = inputsOf(next);
  return old.type === next.type && inputsOf(old).fingerprint(openPaths) === inputsOf(next).fingerprint(openPaths);
}

export function inputsOf(resource: ResourceState): Inputs {
  if (!known.has(resource)) known.set(resource, new Inputs(resource));
  return known.get(resource)!;
}
