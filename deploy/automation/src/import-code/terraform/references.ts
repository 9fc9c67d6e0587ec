// Finds the outputs that a value was copied from. A wrong reference would later change what it should not, so a
// match that could be chance is left as a copy.
import type { OutputReference, TextPart, ValueSource } from "@purlin/codegen";
import type { Urn } from "@purlin/protocol/urn";
import { getProperty, isSecret, revealSecrets, someValue } from "@purlin/protocol/values";
import type { Property } from "@purlin/schema";
import type { ResourceState } from "@purlin/state/snapshot";
import type { ProgramValues } from "../program-values.js";

/** An imported resource, as something to refer to. */
export interface Holder {
  readonly state: ResourceState;
  /** As its class has them. */
  readonly outputs: readonly Property[];
  readonly upstream: ReadonlySet<Urn>;
}

export interface Wanted {
  readonly text: string;
  readonly isSecret: boolean;
  /** The name of the input that has it. */
  readonly key: string;
  /** The resources that it may have come from. */
  readonly among: ReadonlySet<Urn>;
}

interface Offer {
  readonly holder: Holder;
  readonly property: string;
  readonly text: string;
  readonly isSecret: boolean;
  /** The provider made it up, so nothing else could spell it. */
  readonly isMadeUp: boolean;
}

const SHORTEST = { name: 3, madeUpName: 6, secret: 6, other: 16 };
const NAMES = new Set(["id", "arn", "name", "selfLink", "result", "hex"]);
/** Many objects share these, and none is where they come from. */
const SURROUNDINGS = /region|zone|location|owner|account|project|state|status|type|class|version/i;
const PLACEHOLDER_IDS = new Set(["none", "static", "missing ID"]);
const PLACEHOLDER = /\{\{\d+\}\}/;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

function isTelling({ property, text, isSecret: hidden, isMadeUp }: Offer): boolean {
  if (PLACEHOLDER_IDS.has(text) || /^-?\d{1,7}$/.test(text)) return false;
  if (NAMES.has(property)) return text.length >= SHORTEST.name;
  if (!isMadeUp || SURROUNDINGS.test(property)) return false;
  return text.length >= (hidden ? SHORTEST.secret : SHORTEST.other);
}

function offersOf(holder: Holder): Offer[] {
  const { state } = holder;
  // An optional output would not compile where a value is required.
  const usable = holder.outputs.filter(({ required, deprecation }) => required && !deprecation);
  const offers = ["id", ...usable.map(({ name }) => name)].flatMap((property): Offer[] => {
    const value = getProperty(state.outputs, property) ?? null;
    const text = revealSecrets(value);
    if (typeof text !== "string") return [];
    const isMadeUp = !someValue(state.inputs, (given) => given === text);
    return [{ holder, property, text, isSecret: isSecret(value), isMadeUp }];
  });
  // A bucket's `bucket` tells as much as the ID that repeats it.
  const tellingTexts = new Set(offers.filter(isTelling).map(({ text }) => text));
  return offers.filter(({ text }) => tellingTexts.has(text));
}

/** Of several resources with one value: that of the type which the input is named for, or else the first to have it. */
function chooseHolder(holders: readonly Holder[], key: string): Holder | undefined {
  const noun = key.replace(/(Id|Arn|Name)?s?$/, "").toLowerCase();
  const named = holders.filter(({ state }) => noun !== "" && state.type.toLowerCase().endsWith(noun));
  const remaining = named.length > 0 ? named : holders;
  return remaining.find((first) => remaining.every((each) => each === first || each.upstream.has(first.state.urn)));
}

function choose(offers: readonly Offer[], key: string): Offer | undefined {
  const holder = chooseHolder([...new Set(offers.map((offer) => offer.holder))], key);
  const own = offers.filter((offer) => offer.holder === holder);
  const suffix = /(Id|Arn|Name)s?$/.exec(key)?.[1]?.toLowerCase();
  for (const name of [suffix, key, "result", "hex", "name", "id"]) {
    const offer = own.find(({ property }) => property === name);
    if (offer) return offer;
  }
  return own[0];
}

function referenceTo({ holder, property, text }: Offer): OutputReference {
  return { urn: holder.state.urn, property, fitsInJson: JSON.stringify(text) === `"${text}"` };
}

/** Splits `text` at each place where `piece` is not part of a longer word. */
function splitAround(text: string, piece: string): string[] {
  const parts: string[] = [];
  let rest = 0;
  for (let start = text.indexOf(piece); start >= 0; start = text.indexOf(piece, Math.max(start + 1, rest))) {
    const end = start + piece.length;
    if (WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end))) continue;
    parts.push(text.slice(rest, start));
    rest = end;
  }
  return [...parts, text.slice(rest)];
}

export class References {
  readonly #offers = new Map<string, Offer[]>();
  /** The longest come first, since an ARN holds an ID. */
  readonly #embeddable: readonly string[];

  constructor(
    holders: readonly Holder[],
    private readonly values: ProgramValues,
  ) {
    const offers = holders.flatMap(offersOf);
    for (const offer of offers) if (!this.#offers.get(offer.text)?.push(offer)) this.#offers.set(offer.text, [offer]);
    const madeUp = offers.filter(({ isMadeUp, text }) => isMadeUp && text.length >= SHORTEST.madeUpName);
    this.#embeddable = [...new Set(madeUp.map(({ text }) => text))].sort((left, right) => right.length - left.length);
  }

  sourceOf(wanted: Wanted): ValueSource | undefined {
    const whole = choose(this.#reachable(wanted.text, wanted), wanted.key);
    if (whole) return { kind: "outputs", parts: [referenceTo(whole)], needsMark: wanted.isSecret && !whole.isSecret };
    const parts = this.#partsOf(wanted);
    if (parts.every((part) => typeof part === "string")) return undefined;
    if (!wanted.isSecret) return { kind: "outputs", parts, needsMark: false };
    return PLACEHOLDER.test(wanted.text) ? undefined : this.#templateOf(parts);
  }

  /** The text around a reference may be a secret of its own, so it stays out of the code. */
  #templateOf(parts: readonly TextPart[]): ValueSource {
    const fills = new Map<string, OutputReference>();
    const placeholders = new Map<string, string>();
    const pieces = parts.map((part) => {
      if (typeof part === "string") return part;
      const output = JSON.stringify([part.urn, part.property]);
      const placeholder = placeholders.get(output) ?? `{{${placeholders.size + 1}}}`;
      placeholders.set(output, placeholder);
      fills.set(placeholder, part);
      return placeholder;
    });
    return { kind: "template", template: this.values.secretText(pieces.join("")), fills };
  }

  #reachable(text: string, wanted: Wanted): Offer[] {
    const offers = this.#offers.get(text) ?? [];
    return offers.filter((offer) => wanted.among.has(offer.holder.state.urn) && (wanted.isSecret || !offer.isSecret));
  }

  #partsOf(wanted: Wanted): TextPart[] {
    let parts: TextPart[] = [wanted.text];
    for (const piece of this.#embeddable.filter((text) => wanted.text.includes(text))) {
      const makers = this.#reachable(piece, wanted).filter(({ isMadeUp }) => isMadeUp);
      const offer = choose(makers, "");
      if (!offer) continue;
      parts = parts.flatMap((part) => {
        if (typeof part !== "string") return [part];
        return splitAround(part, piece).flatMap((text, index) => (index === 0 ? [text] : [referenceTo(offer), text]));
      });
    }
    return parts.filter((part) => part !== "");
  }
}
