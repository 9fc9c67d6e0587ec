import { containsSecret, getProperty, isSecret, makeSecret, revealSecrets } from "@purlin/protocol/values";
import { someValue, valuesEqual, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";

/** Shorter texts, such as `1` or `on`, turn up by chance. */
const SHORTEST_TRACED = 4;

export function secretNames(values: PropertyMap): Set<string> {
  return new Set(Object.keys(values).filter((name) => containsSecret(values[name]!)));
}

/** The secret texts of one request, to find them again in what the author's code gives back. */
export class SecretTexts {
  readonly #texts: string[];

  constructor(...sources: readonly PropertyMap[]) {
    const texts = new Set<string>();
    const collect = (value: PropertyValue): boolean => {
      if (typeof value === "string" && value.length >= SHORTEST_TRACED) texts.add(value);
      return false;
    };
    for (const source of sources) someValue(source, (value) => isSecret(value) && someValue(value.value, collect));
    this.#texts = [...texts].sort((left, right) => right.length - left.length);
  }

  occurIn(value: PropertyValue): boolean {
    if (this.#texts.length === 0) return false;
    return someValue(value, (item) => typeof item === "string" && this.#texts.some((text) => item.includes(text)));
  }

  mask(message: string): string {
    return this.#texts.reduce((masked, text) => masked.replaceAll(text, "[secret]"), message);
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
