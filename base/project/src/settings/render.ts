import { isObject, isUserError, ownField, TOO_LARGE } from "@purlin/support";
import { isSameValue } from "./compare.js";
import type { Draft } from "./draft.js";
import { TextEditor, type EditStyle } from "./edit.js";
import { parseSettings, type ParsedSettings } from "./parse.js";

/** A block can swallow the comment after it, so it gets no second pass, which would then write over that comment. */
const PRETTY: readonly EditStyle[] = [{ blockText: true, detachAliases: false }];
/** Aliases get the chance to follow an edited anchor. What is then still different gets a value of its own. */
const CAUTIOUS: readonly EditStyle[] = [
  { blockText: false, detachAliases: false },
  { blockText: false, detachAliases: true },
];

/** A section that has lost its last key is left bare, and so reads as null. */
function says({ value }: ParsedSettings, wanted: unknown): boolean {
  if (!isObject(wanted)) return isSameValue(value, wanted);
  const sections = Object.entries(isObject(value) ? value : {}).map(([key, section]) => {
    return [key, section === null && isObject(ownField(wanted, key)) ? {} : section] as const;
  });
  return isSameValue(Object.fromEntries(sections), wanted);
}

function attempt(
  original: ParsedSettings,
  draft: Draft,
  file: string,
  passes: readonly EditStyle[],
): ParsedSettings | undefined {
  // Aliases follow their anchor, so with them only the edited places can be foretold.
  const wantedOf = ({ value }: ParsedSettings): unknown => (original.hasAliases ? draft.over(value) : draft.value);
  let current = original;
  for (const style of passes) {
    try {
      current = parseSettings(new TextEditor(current, style).rewrite(wantedOf(current)), file);
    } catch (error) {
      if (isUserError(error) && error.code !== TOO_LARGE) return undefined;
      throw error;
    }
    if (says(current, wantedOf(current))) return current;
  }
  return undefined;
}

/** The file with the draft's edits. They are read back, so that odd layout can refuse a change but never do damage. */
export function renderDraft(original: ParsedSettings, draft: Draft, file: string): ParsedSettings | undefined {
  return attempt(original, draft, file, PRETTY) ?? attempt(original, draft, file, CAUTIOUS);
}
