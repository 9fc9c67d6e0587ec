// English plurals as Pulumi's bridge forms them. Its oddities ("leaf" to "leafs") are kept: they are property names.

/** The first ending that matches decides. */
type Endings = readonly (readonly [ending: RegExp, replacement: string])[];

const LATIN_STEMS = "alumn|bacill|cact|foc|fung|nucle|radi|stimul|syllab|termin|vir";
const UNCOUNTED = /^(chassis|equipment|information|news|nexus|series|species)$|(media|fish|[lmnr]ese|ois|pox)$/i;

/** These apply only to a name of one word. */
const IRREGULAR: readonly (readonly [singular: string, plural: string])[] = [
  ["atlas", "atlases"],
  ["cookie", "cookies"],
  ["corpus", "corpuses"],
  ["curve", "curves"],
  ["foot", "feet"],
  ["hero", "heroes"],
  ["money", "monies"],
  ["move", "moves"],
  ["niche", "niches"],
  ["wave", "waves"],
];

const TO_PLURAL: Endings = [
  [/(?<=quiz)$/i, "zes"],
  [/(?<=[lm])ouse$/i, "ice"],
  [/(?<=ind|matr|vert)[ei]x$/i, "ices"],
  [/(?<=ch|sh|ss|x|alias)$/i, "es"],
  [/(?<=qu|[^aeiouy])y$/i, "ies"],
  [/(?<=[^f])fe$|(?<=[elr])f$/i, "ves"],
  [/(?<=s|ax|test)is$/i, "es"],
  [/(?<=[it])um$/i, "a"],
  [/(?<=p)erson$/i, "eople"],
  [/(?<=m)an$/i, "en"],
  [/(?<=child)$/i, "ren"],
  [new RegExp(`(?<=${LATIN_STEMS})us$`, "i"), "i"],
  [/(?<=us)$/i, "es"],
  [/(?<!s)$/, "s"],
];

const TO_SINGULAR: Endings = [
  [/(?<=ss|alias|series|news)$/i, ""],
  [/(?<=status|alias|[ftw]ax)es$/i, ""],
  [/(?<=menu|shoe|ouse|cache|movie|tive|hive|drive)s$/i, ""],
  [/(?<=matr)ices$/i, "ix"],
  [/(?<=ind|vert)ices$/i, "ex"],
  [new RegExp(`(?<=${LATIN_STEMS})i$`, "i"), "us"],
  [/(?<=ax|cris|test|analys|diagnos|^bas|synops|thes)es$/i, "is"],
  [/(?<=o|[^a]us|ch|sh|ss|x)es$/i, ""],
  [/(?<=[lm])ice$/i, "ouse"],
  [/(?<=qu|[^aeiouy])ies$/i, "y"],
  [/(?<=[elr])ves$/i, "f"],
  [/(?<=[^fo])ves$/i, "fe"],
  [/(?<=[it])a$/i, "um"],
  [/(?<=p)eople$/i, "erson"],
  [/(?<=m)en$/i, "an"],
  [/(?<=child)ren$/i, ""],
  [/(?<!u)s$/i, ""],
];

function inflect(word: string, endings: Endings): string {
  if (UNCOUNTED.test(word)) return word;
  const rule = endings.find(([ending]) => ending.test(word));
  return rule ? word.replace(rule[0], rule[1]) : word;
}

export function pluralOf(word: string): string {
  if (word === "people") return word;
  return IRREGULAR.find(([singular]) => singular === word)?.[1] ?? inflect(word, TO_PLURAL);
}

export function singularOf(word: string): string {
  return IRREGULAR.find(([, plural]) => plural === word)?.[0] ?? inflect(word, TO_SINGULAR);
}
