// Besides C0 and C1 controls, the characters that reorder or break a line, and so could disguise a change.
// oxlint-disable-next-line no-control-regex
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Writes what a terminal would act on as JSON's escapes. Tabs and line feeds stay. */
export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (character) => {
    return character === "\r" ? "\\r" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}
