// The tags of a doc comment that are for readers, as the Markdown of a schema's description.
export interface Comment {
  readonly text: string;
  readonly tags: readonly { readonly name: string; readonly text: string }[];
}

const INLINE_LINK = /\{@link(?:code|plain)?\s+([^\s|{}]+)([^{}]*)\}/g;

/** A link to a declaration leads nowhere outside the provider's own code, so it becomes a name. */
function withMarkdownLinks(text: string): string {
  return text.replace(INLINE_LINK, (_, target: string, rest: string) => {
    const label = rest.replace(/^\s*\|/, "").trim();
    if (/^https?:/.test(target)) return label ? `[${label}](${target})` : `<${target}>`;
    return label || `\`${target}\``;
  });
}

/** An example with no fence is all code, but for its caption. */
function exampleText(text: string): string {
  const [, caption, body = text] = /^<caption>(.*?)<\/caption>([^]*)$/.exec(text) ?? [];
  const code = /^\s*(```|~~~)/m.test(body) ? body.trim() : `\`\`\`typescript\n${body.trim()}\n\`\`\``;
  return caption ? `### ${caption}\n\n${code}` : code;
}

/** Tags follow all of a comment's text, but are not part of its last section. */
function splitAtImport(text: string): [overview: string, importSection: string] {
  const start = text.search(/^## Import\s*$/m);
  return start < 0 ? [text.trim(), ""] : [text.slice(0, start).trim(), text.slice(start).trim()];
}

/** Its headings are those that Pulumi's schemas have, by which every generator finds the examples. */
export function descriptionOf({ text, tags }: Comment): string | undefined {
  const textsOf = (wanted: string): string[] =>
    tags.filter((tag) => tag.name === wanted && tag.text.trim() !== "").map((tag) => tag.text.trim());
  const links = textsOf("see").map((link) => `See ${link}`);
  const [overview, importSection] = splitAtImport(text);
  const prose = [overview, ...textsOf("remarks"), ...links].map(withMarkdownLinks);
  const examples = textsOf("example").map(exampleText);
  const exampleSection = examples.length > 0 ? ["## Example Usage", ...examples] : [];
  const paragraphs = [...prose, ...exampleSection, withMarkdownLinks(importSection)];
  return paragraphs.filter(Boolean).join("\n\n").replaceAll("\r\n", "\n") || undefined;
}
