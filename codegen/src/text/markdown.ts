// A description as plain Markdown for the readers of some languages: their names, their code and their examples.
import type { Description, DescriptionPart } from "@purlin/schema";
import { safeCode, safeProse, type Medium } from "./prose.js";

export interface Readers {
  /** Names are spelled as in the first. */
  readonly languages: readonly string[];
  readonly medium: Medium;
}

/** Joined, the texts of a description's blocks are its Markdown. */
export interface Block {
  readonly kind: "prose" | "code" | "heading";
  readonly text: string;
}

const HEADING = /^(#{1,6} .*\n?)/m;

export function headingLevel({ text }: Block): number {
  return text.indexOf(" ");
}

function inlineText(part: DescriptionPart, language: string): string {
  if (typeof part === "string") return part;
  if (part.kind === "name") return part.spellingIn(language);
  if (part.kind !== "reference") return "";
  return part.property === undefined ? part.member : `${part.member}.${part.property}`;
}

function isShownCode(part: DescriptionPart, { languages }: Readers): boolean {
  return typeof part !== "string" && part.kind === "code" && languages.includes(part.language ?? languages[0]!);
}

/** An example with no code for these readers is left out, with its heading and its prose. */
function shownParts(parts: readonly DescriptionPart[], readers: Readers): DescriptionPart[] {
  return parts.flatMap((part) => {
    if (typeof part === "string" || part.kind !== "example") return [part];
    return part.parts.some((inner) => isShownCode(inner, readers)) ? part.parts : [];
  });
}

function proseBlocks(written: string, medium: Medium): Block[] {
  const pieces = safeProse(written, medium)
    .replace(/^\n+/, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .split(HEADING);
  // What the pattern captures is at the odd places.
  return pieces.map((text, index) => ({ kind: index % 2 === 1 ? "heading" : "prose", text }));
}

/** Such as "Example Usage", once the code of other languages is gone. */
function withoutEmptySections(blocks: readonly Block[]): Block[] {
  const kept: Block[] = [];
  // The level of the heading that comes next, or Infinity where content does.
  let next = 0;
  for (const block of blocks.toReversed()) {
    if (block.kind !== "heading") {
      if (block.text.trim() !== "") next = Infinity;
    } else if (headingLevel(block) < next) {
      next = headingLevel(block);
    } else {
      if (kept.at(-1)?.kind === "prose") kept.pop();
      continue;
    }
    kept.push(block);
  }
  return kept.reverse();
}

export function blocksFor({ parts }: Description, readers: Readers): Block[] {
  const { languages, medium } = readers;
  const textOf = (part: DescriptionPart): string => inlineText(part, languages[0]!);
  const runs: Block[][] = [];
  let prose = "";
  for (const part of shownParts(parts, readers)) {
    if (typeof part === "string" || part.kind !== "code") {
      prose += textOf(part);
    } else if (isShownCode(part, readers)) {
      runs.push(proseBlocks(prose, medium), [
        { kind: "code", text: safeCode(part.parts.map(textOf).join(""), medium) },
      ]);
      prose = "";
    }
  }
  const blocks = [...runs.flat(), ...proseBlocks(prose, medium)];
  // A description that is one line, such as "# of tries", is not a heading with nothing below it.
  return parts.length > 1 ? withoutEmptySections(blocks) : blocks;
}

export function joinBlocks(blocks: readonly Block[]): string {
  return blocks
    .map(({ text }) => text)
    .join("")
    .trim();
}

export function markdownFor(description: Description, readers: Readers): string {
  const { parts } = description;
  // Most descriptions are one sentence.
  if (parts.length === 1 && typeof parts[0] === "string") return safeProse(parts[0], readers.medium).trim();
  return joinBlocks(blocksFor(description, readers));
}
