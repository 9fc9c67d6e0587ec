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

/** Its headings are those that Pulumi's schemas have, by which every generator finds the examples. */
export function descriptionOf({ text, tags }: Comment): string | undefined {
  const textsOf = (wanted: string): string[] =>
    tags.filter((tag) => tag.name === wanted && tag.text.trim() !== "").map((tag) => tag.text.trim());
  const links = textsOf("see").map((link) => `See ${link}`);
  const prose = [text.trim(), ...textsOf("remarks"), ...links].map(withMarkdownLinks);
  const examples = textsOf("example").map(exampleText);
  const paragraphs = [...prose, ...(examples.length > 0 ? ["## Example Usage", ...examples] : [])];
  return paragraphs.filter(Boolean).join("\n\n").replaceAll("\r\n", "\n") || undefined;
}
