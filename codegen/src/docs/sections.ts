// A member's description holds its examples and its import form, under headings of their own.
import type { Description } from "@purlin/schema";
import { blocksFor, headingLevel, type Block, type Readers } from "../text/markdown.js";

export interface Sections {
  readonly overview: Block[];
  readonly examples: Block[];
  readonly import: Block[];
}

function sectionOf(heading: Block): keyof Sections {
  if (/^#+ +(examples?|example usages?)\s*$/i.test(heading.text)) return "examples";
  return /^#+ +import(ing)?\s*$/i.test(heading.text) ? "import" : "overview";
}

/** A Terraform provider's examples are better read in its own language than not at all. */
function withFallback({ parts }: Description, readers: Readers): Readers {
  const languages = parts.flatMap((part) => (typeof part !== "string" && part.kind === "code" && part.language) || []);
  const hasOnlyHcl = languages.length > 0 && languages.every((language) => language === "hcl");
  return hasOnlyHcl ? { ...readers, languages: [...readers.languages, "hcl"] } : readers;
}

export function sectionsOf(description: Description | undefined, readers: Readers): Sections {
  const sections: Sections = { overview: [], examples: [], import: [] };
  let current: keyof Sections = "overview";
  for (const block of description ? blocksFor(description, withFallback(description, readers)) : []) {
    const startsSection = block.kind === "heading" && headingLevel(block) <= 2;
    if (startsSection) current = sectionOf(block);
    if (!startsSection || current === "overview") sections[current].push(block);
  }
  return sections;
}
