import { escapeControls } from "@purlin/support";

// oxlint-disable-next-line no-control-regex
const COLOUR_CODES = /\x1b\[[\d;]*m/g;

export function withoutColour(text: string): string {
  return text.replace(COLOUR_CODES, "");
}

/** A message from a user, program or provider, with nothing left in it that a terminal would act on. */
export function printableText(text: string): string {
  return escapeControls(withoutColour(text).replaceAll("\r\n", "\n"));
}

/** A name or value on one line, with every control character shown as an escape. */
export function printableLine(text: string): string {
  return escapeControls(text).replaceAll("\t", "\\t").replaceAll("\n", "\\n");
}
