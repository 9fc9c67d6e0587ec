// Markdown as a doc comment that gofmt leaves as it is.
import type { Description } from "@purlin/schema";
import { blocksFor, type Readers } from "../text/markdown.js";
import { PLAIN_TEXT } from "../text/prose.js";

interface Section {
  readonly kind: "paragraph" | "heading" | "list" | "code";
  readonly lines: string[];
}

const READERS: Readers = { languages: ["go"], medium: PLAIN_TEXT };
/** Invisible. It keeps Go's tools from reading a meaning into the text around it. */
const JOINER = "\u2060";
const HEADING = /^#{1,6}[ \t]+/;
const LIST_MARKER = /^(?:[-*+•]|(\d+)[.)])[ \t]+/;
const LINK_DEFINITION = /^((?:(?:[-*+•]|\d+[.)])\s+)?)\[(?=[^]*\]:[ \t])/;
const FENCE = /^\s*(```|~~~)/;
const PLAIN_SENTENCE = /^[A-Za-z](?:[\w ,.:;()/"=-]|`(?!`)|'(?!'))*$/;

/** Gofmt would make curly quotes of two quotes, and would move a link's definition. */
function inertProse(line: string): string {
  return line.replace(/([`'])(?=\1)/g, `$1${JOINER}`).replace(LINK_DEFINITION, `$1${JOINER}[`);
}

function addProse(sections: Section[], text: string): void {
  let open: Section | undefined;
  for (const written of text.split("\n")) {
    const line = inertProse(written.trim());
    if (line === "" || HEADING.test(line)) {
      if (line !== "") sections.push({ kind: "heading", lines: [line.replace(HEADING, "").trim()] });
      open = undefined;
    } else if (LIST_MARKER.test(line) && open?.kind !== "list") {
      if (sections.at(-1)?.kind !== "list") sections.push({ kind: "list", lines: [] });
      open = sections.at(-1)!;
      open.lines.push(line);
    } else if (open) {
      open.lines.push(line);
    } else {
      sections.push((open = { kind: "paragraph", lines: [line] }));
    }
  }
}

function withoutBlankEnds(lines: readonly string[]): string[] {
  const hasText = (line: string): boolean => line !== "";
  return lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1);
}

function addCode(sections: Section[], text: string): void {
  const written = text.split("\n").filter((line) => !FENCE.test(line));
  const lines = withoutBlankEnds(written.map((line) => line.trimEnd()));
  if (lines.length === 0) return;
  const last = sections.at(-1);
  if (last?.kind === "code") sections[sections.length - 1] = { kind: "code", lines: [...last.lines, "", ...lines] };
  else sections.push({ kind: "code", lines });
}

function sharedIndentation(lines: readonly string[]): string {
  let shared = /^[ \t]*/.exec(lines[0]!)![0];
  for (const line of lines) while (line !== "" && !line.startsWith(shared)) shared = shared.slice(0, -1);
  return shared;
}

function codeLines(lines: readonly string[]): string[] {
  const { length } = sharedIndentation(lines);
  return lines.map((line, index) => {
    const looksLikeList = index === 0 && LIST_MARKER.test(line.trim());
    return line && `\t${looksLikeList ? JOINER : ""}${line.slice(length)}`;
  });
}

function listLines(lines: readonly string[]): string[] {
  const isNumbered = lines.every((line) => !LIST_MARKER.test(line) || /^\d/.test(line));
  return lines.map((line) => {
    const [marker, number] = LIST_MARKER.exec(line) ?? [];
    if (marker === undefined) return `    ${line}`;
    const text = line.slice(marker.length).trim();
    if (isNumbered) return ` ${number}. ${text}`;
    return `  - ${number === undefined ? text : line}`;
  });
}

/** Between two paragraphs, gofmt takes a lone line that reads like a title for a heading. */
function readsLikeTitle([line, ...more]: readonly string[]): boolean {
  const hasTitleEnds = /^\p{Lu}/u.test(line!) && /[\p{L}\p{Nd}]$/u.test(line!);
  return more.length === 0 && hasTitleEnds && !/[;:!?+*/=[\]{}_^°&§~%#@<">\\]|\. |'(?!s(?: |$))/.test(line!);
}

function sectionTexts(sections: readonly Section[]): string[][] {
  const hasProse = sections.some(({ kind }) => kind === "paragraph" || kind === "heading");
  // Go joins indented sections that touch, and outdents a comment that has no others. There a list stays as written.
  const isIndented = (index: number): boolean => {
    const kind = sections[index]?.kind;
    const touchesCode = sections[index - 1]?.kind === "code" || sections[index + 1]?.kind === "code";
    return kind === "code" || (kind === "list" && hasProse && !touchesCode);
  };
  const texts = sections.map(({ kind, lines }, index) => {
    if (isIndented(index)) return kind === "code" ? codeLines(lines) : listLines(lines);
    const isBetweenProse = index > 0 && index < sections.length - 1 && !isIndented(index + 1);
    return kind === "heading" || (isBetweenProse && readsLikeTitle(lines)) ? [`# ${lines[0]}`] : lines;
  });
  return sections.length === 1 && isIndented(0) ? [["Example:"], ...texts] : texts;
}

function addDescription(sections: Section[], description: Description | string, lead = ""): void {
  const blocks =
    typeof description === "string" ? [{ kind: "prose", text: description }] : blocksFor(description, READERS);
  if (lead && blocks[0]?.kind !== "prose") addProse(sections, lead);
  for (const [index, { kind, text }] of blocks.entries()) {
    // A build constraint counts wherever it stands, and Go refuses a byte order mark.
    const safe = text.replaceAll("\ufeff", "").replace(/(?<=\+|go:)(?=build)/g, JOINER);
    if (kind === "code") addCode(sections, safe);
    else addProse(sections, index === 0 && kind === "prose" && lead ? lead + safe.trimStart() : safe);
  }
}

export interface Documented {
  /** A string is the generator's own text. */
  readonly description?: Description | string | undefined;
  readonly deprecation?: Description | undefined;
}

/** Whole lines, or "" where there is nothing to say. `facts` follow the description. */
export function docComment({ description = "", deprecation }: Documented, facts = ""): string {
  const text = typeof description === "string" ? description : description.text;
  if (!deprecation && facts === "") {
    if (text === "") return "";
    if (text.length < 2000 && PLAIN_SENTENCE.test(text) && !text.includes("go:build")) return `// ${text.trimEnd()}\n`;
  }
  const sections: Section[] = [];
  addDescription(sections, description);
  addDescription(sections, facts);
  if (deprecation) addDescription(sections, deprecation, "Deprecated: ");
  const lineText = (line: string): string => (line === "" || line.startsWith("\t") ? `//${line}\n` : `// ${line}\n`);
  return sectionTexts(sections)
    .map((lines) => lines.map(lineText).join(""))
    .join("//\n");
}
