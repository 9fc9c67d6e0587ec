import type { Bump, SchemaDiff } from "./changes.js";

const HEADINGS: Readonly<Record<Bump, string>> = {
  major: "Breaking changes",
  minor: "Additions",
  patch: "Other changes",
};

/** A quoted name, code in backticks, or a token such as `shop:index:Shelf`. */
const NAME = /("(?:[^"\\]|\\.)*"|`[^`]+`|[\w-]+:[\w./-]*:[\w/]+)/;

/** A schema's names and values are anyone's text, so none may be read as markup. */
function inMarkdown(message: string): string {
  const parts = message.replace(/\s+/g, " ").split(NAME);
  const marked = parts.map((part, index) => {
    const name = part.replace(/^(["`])(.+)\1$/, "$2");
    const isName = index % 2 === 1 && !name.includes("`");
    return isName ? `\`${name}\`` : part.replace(/[\\`*_[\]<>&~|]/g, "\\$&");
  });
  return marked.join("");
}

/** One release's section of a changelog, in Markdown. */
export function changelogOf({ changes }: SchemaDiff, version: string | undefined): string {
  const sections = Object.entries(HEADINGS).flatMap(([bump, heading]) => {
    const items = changes.filter((change) => change.bump === bump).map(({ message }) => `- ${inMarkdown(message)}`);
    return items.length > 0 ? [`### ${heading}`, items.join("\n")] : [];
  });
  const body = sections.length > 0 ? sections : ["Nothing changed for users of the SDK."];
  return [`## ${version ?? "Unreleased"}`, ...body].join("\n\n");
}
