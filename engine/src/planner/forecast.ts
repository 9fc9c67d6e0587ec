// What a change of a Terraform resource will do to its dependents' inputs, before the program can say.
// The state tells which resources an input comes from, but not which of their outputs, so those are told by value.
import { containsUnknown, getProperty, isList, isMap, revealSecrets, rewriteValue } from "@purlin/protocol/values";
import { UNKNOWN, valuesEqual, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";

/** A resource's present outputs, as text, by what its plan does to them. */
export interface Forecast {
  readonly staying: ReadonlySet<string>;
  /** With the new value, which may be unknown. */
  readonly changing: ReadonlyMap<string, PropertyValue>;
}

/** A shorter text turns up inside others by chance. */
const SHORTEST_PART = 3;
/** The outputs by which other resources usually find an object, beside its ID. */
const ADDRESS_KEYS = new Set(["name", "path"]);

function isText(value: PropertyValue | undefined): value is string | number {
  return typeof value === "number" || (typeof value === "string" && value !== "");
}

function plainOutputs(outputs: PropertyMap): PropertyMap {
  const { __meta, ...attributes } = outputs;
  return revealSecrets(attributes) as PropertyMap;
}

/** For a replacement. */
export function forecastOutputs(present: PropertyMap, planned: PropertyMap): Forecast {
  const staying = new Set<string>();
  const changing = new Map<string, PropertyValue>();
  const compare = (before: PropertyValue, after: PropertyValue | undefined): void => {
    if (isList(before)) {
      for (const [index, item] of before.entries()) compare(item, isList(after) ? after[index] : after);
    } else if (isMap(before)) {
      for (const [key, item] of Object.entries(before)) compare(item, isMap(after) ? getProperty(after, key) : after);
    } else if (isText(before) && before === after) {
      staying.add(String(before));
    } else if (isText(before) && !isText(changing.get(String(before)))) {
      changing.set(String(before), isText(after) ? after : UNKNOWN);
    }
  };
  compare(plainOutputs(present), plainOutputs(planned));
  return { staying, changing };
}

function addressKeys(outputs: PropertyMap): string[] {
  const isAddress = (key: string): boolean => ADDRESS_KEYS.has(key) || outputs[key] === outputs.id;
  return Object.keys(outputs).filter((key) => key !== "id" && isText(outputs[key]) && isAddress(key));
}

/** Whether an update with these inputs could give the object another address. */
export function mayMove(present: PropertyMap, inputs: PropertyMap): boolean {
  const before = plainOutputs(present);
  const differs = (key: string): boolean => !valuesEqual(before[key], revealSecrets(inputs[key] ?? null));
  return addressKeys(before).some((key) => key in inputs && differs(key));
}

/** For an update, of which only a new address matters: it puts what is inside the object out of reach. */
export function forecastMove(present: PropertyMap, planned: PropertyMap): Forecast {
  const before = plainOutputs(present);
  const addresses = Object.fromEntries(addressKeys(before).map((key) => [key, before[key]!]));
  // Providers plan to keep an ID that the update then changes.
  const { id: _id, ...others } = before;
  return { staying: forecastOutputs(others, planned).staying, changing: forecastOutputs(addresses, planned).changing };
}

/** Where `part` stands in `text`, other than inside a longer word. */
function placesOf(part: string, text: string): number[] {
  const isWordy = (pair: string): boolean => /^[\p{L}\p{N}]{2}$/u.test(pair);
  const splitsWord = (at: number): boolean => at > 0 && isWordy(text.slice(at - 1, at + 1));
  const places: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) {
    if (!splitsWord(at) && !splitsWord(at + part.length)) places.push(at);
  }
  return places;
}

function forecastText(text: string, { staying, changing }: Forecast): PropertyValue | undefined {
  if (staying.has(text)) return undefined;
  if (changing.has(text)) return changing.get(text);
  const overlapping = [...staying].filter((kept) => text.includes(kept) || kept.includes(text));
  const isExplained = (part: string): boolean => overlapping.some((kept) => kept.includes(part));
  const parts = [...changing.keys()].filter((part) => part.length >= SHORTEST_PART);
  for (const part of parts.toSorted((left, right) => right.length - left.length)) {
    const [at] = placesOf(part, text);
    if (at === undefined || isExplained(part)) continue;
    const after = changing.get(part);
    return isText(after) ? text.slice(0, at) + after + text.slice(at + part.length) : UNKNOWN;
  }
  return undefined;
}

/**
 * The input with each changing output in it replaced. What could also have come from an output that stays is kept.
 * With `onlyUnknown`, so is what the plan knows the new value of, since the program may map both to one result.
 */
export function forecastInput(input: PropertyValue, forecast: Forecast, onlyUnknown: boolean): PropertyValue {
  return rewriteValue(input, (value) => {
    const after = isText(value) ? forecastText(String(value), forecast) : undefined;
    return after === undefined || (onlyUnknown && !containsUnknown(after)) ? value : after;
  });
}
