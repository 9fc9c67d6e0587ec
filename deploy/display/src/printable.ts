/* oxlint-disable no-control-regex -- Finding control characters is this file's job. */

const COLOUR_CODES = /\x1b\[[\d;]*m/g;
// Besides C0 and C1 controls, the characters that reorder or break a line, and so could disguise a change.
const UNSAFE_IN_TEXT = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const LINE_SPACING = /[\t\n]/g;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escapeCharacter(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function withoutColour(text: string): string {
  return text.replace(COLOUR_CODES, "");
}

/** A message from a user, program or provider, with nothing left in it that a terminal would act on. */
export function printableText(text: string): string {
  return withoutColour(text).replaceAll("\r\n", "\n").replace(UNSAFE_IN_TEXT, escapeCharacter);
}

/** A name or value on one line, with every control character shown as an escape. */
export function printableLine(text: string): string {
  return text.replace(UNSAFE_IN_TEXT, escapeCharacter).replace(LINE_SPACING, escapeCharacter);
}
