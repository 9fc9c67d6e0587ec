import { Masker, spellingsOf } from "@purlin/protocol/masking";
import {
  containsSecret,
  getProperty,
  isAsset,
  isList,
  isMap,
  isSecret,
  makeSecret,
  revealSecrets,
  someValue,
  valuesEqual,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";

/** Shorter texts, such as `1` or `on`, turn up by chance. */
const SHORTEST_TRACED = 4;

export function secretNames(values: PropertyMap): Set<string> {
  return new Set(Object.keys(values).filter((name) => containsSecret(values[name]!)));
}

/** The secret texts of one request, to find them again in what the author's code gives back. */
export class SecretTexts {
  readonly #texts: string[];
  readonly #masker = new Masker();

  constructor(...sources: readonly PropertyMap[]) {
    const texts = new Set<string>();
    const collect = (value: PropertyValue): boolean => {
      if (typeof value === "string" && value.length >= SHORTEST_TRACED) texts.add(value);
      return false;
    };
    for (const source of sources) someValue(source, (value) => isSecret(value) && someValue(value.value, collect));
    this.#texts = [...texts].flatMap((text) => [...spellingsOf(text)]);
    this.#masker.learnTexts(texts);
  }

  /** Whether the value holds one of the texts outside of what is marked secret. */
  occurIn(value: PropertyValue): boolean {
    if (this.#texts.length === 0) return false;
    if (typeof value === "string") return this.#texts.some((text) => value.includes(text));
    if (isList(value)) return value.some((item) => this.occurIn(item));
    if (isAsset(value)) return this.occurIn(value.text ?? "");
    return isMap(value) && Object.entries(value).some(([key, member]) => this.#isKey(key) || this.occurIn(member));
  }

  /** Only a whole key counts, or the password "admin" would hide every object with an `adminUser`. */
  #isKey(key: string): boolean {
    return this.#texts.includes(key);
  }

  markQuoting(values: PropertyMap): PropertyMap {
    const marked = Object.entries(values).map(([name, value]) => [
      name,
      this.occurIn(value) ? makeSecret(value) : value,
    ]);
    return Object.fromEntries(marked) as PropertyMap;
  }

  mask(message: string): string {
    return this.#masker.mask(message);
  }
}

export function sameWhenRevealed(left: PropertyValue | undefined, right: PropertyValue | undefined): boolean {
  return valuesEqual(revealSecrets(left ?? null), revealSecrets(right ?? null));
}

export interface Secrecy {
  /** A value is secret if the one of the same name here is. */
  readonly like: PropertyMap;
  readonly texts: SecretTexts;
  readonly names?: readonly string[];
}

/** Puts back the secret marks that were taken off for the author's code. */
export function restoreSecrets(values: PropertyMap, { like, texts, names = [] }: Secrecy): PropertyMap {
  const restored = Object.entries(values).map(([name, value]): [string, PropertyValue] => {
    if (names.includes(name)) return [name, makeSecret(value)];
    const model = getProperty(like, name);
    // The original says exactly which parts are secret, and keeps the hash of an asset.
    if (model !== undefined && sameWhenRevealed(model, value)) return [name, model];
    const wasSecret = model !== undefined && containsSecret(model);
    return [name, wasSecret || texts.occurIn(value) ? makeSecret(value) : value];
  });
  return Object.fromEntries(restored);
}
