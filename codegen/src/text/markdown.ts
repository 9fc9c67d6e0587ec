import type { Description, DescriptionPart } from "@purlin/schema";

function partText(part: DescriptionPart, language: string): string {
  if (typeof part === "string") return part;
  switch (part.kind) {
    case "blank":
      return "\n";
    case "divider":
      return "";
    case "code":
      return partsText(part.parts, language);
    case "example": {
      const text = partsText(part.parts, language);
      return text.includes("```") ? text : "";
    }
    case "name":
      return part.spellingIn(language);
    case "reference":
      return part.property === undefined ? part.member : `${part.member}.${part.property}`;
  }
}

function isOtherCode(part: DescriptionPart, language: string): boolean {
  return typeof part !== "string" && part.kind === "code" && (part.language ?? language) !== language;
}

function partsText(parts: readonly DescriptionPart[], language: string): string {
  let text = "";
  let followsBlank = false;
  for (const part of parts) {
    if (isOtherCode(part, language)) continue;
    const isBlank = typeof part !== "string" && part.kind === "blank";
    if (!isBlank || !followsBlank) text += partText(part, language);
    followsBlank = isBlank;
  }
  return text;
}

/** Plain Markdown for the readers of one language: its names, its code, and only the examples that have some. */
export function markdownFor({ parts }: Description, language: string): string {
  const [first] = parts;
  const text = parts.length === 1 && typeof first === "string" ? first : partsText(parts, language);
  return text.trim();
}
