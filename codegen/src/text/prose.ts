// Makes a schema's prose safe to show. Published schemas hold HTML, a website's shortcodes and links into that website.
// Each pattern stops at the next start of its own kind, so that no text takes more than linear time.
import { escapeControls } from "@purlin/support";

/** Where Markdown is shown. */
export interface Medium {
  /** Spells a mark, such as `<`, so that it is shown and has no effect. */
  escape(mark: string): string;
  /** Whether `@word` would start a tag there. */
  readonly hasTags?: boolean;
}

export const PLAIN_TEXT: Medium = { escape: (mark) => mark };
export const MARKDOWN_FILE: Medium = { escape: (mark) => (mark === "<" ? "&lt;" : `\\${mark}`) };
export const DOC_COMMENT: Medium = { escape: (mark) => `\\${mark}`, hasTags: true };

type Groups = Partial<Record<string, string>>;

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "gm");
}

const ESCAPED = /(?<escaped>\\[!-~])/;
const CODE_SPAN = /(?<code>(?<!`)(?<ticks>`{1,3})(?!`)(?:.|\n(?=[ \t]*\w))*?(?<!`)\k<ticks>(?!`))/;

const HAS_FOREIGN_MARKUP = /<[A-Za-z/!]|\{%|\{\{<|\]\((?!https?:)|[~!-]>/;
const FOREIGN_MARKUP = anyOf(
  ESCAPED,
  CODE_SPAN,
  /(?<dropped><!--(?:(?!<!--)[^])*?-->|\{(?:\{?%|\{<)[^{}]*[%>]\}\})/,
  /<(?<slash>\/?)(?<tag>[A-Za-z][\w-]*)(?<attributes>\s[^<>]*|\/)?>/,
  /!?\[(?<label>[^[\]]*)\]\((?!https?:|mailto:)[^()\n]*\)/,
  /^(?<callout>[~!-]> ?)/,
);

/** A text with none of these is safe as it is. */
const HAS_MARKS = /[<@]|\]:|\]\((?!https?:)|``/;
const MARKS = anyOf(
  ESCAPED,
  CODE_SPAN,
  /(?<autolink><https?:\/\/[^\s<>]*>)/,
  /(?<tagStart>(?<![^\s*{])@(?=\w))/,
  /`|<(?=[A-Za-z/!?])/,
  /(?<=\])\((?!https?:|mailto:)/,
  // A link may be defined inside a quote or a list, and its label may take several lines.
  /(?<=\]):(?![ \t]*https?:)/,
);

/** The Markdown for an element's start and end. */
const ELEMENTS = new Map<string, readonly [string, string]>([
  ...["p", "div", "ul", "ol", "note", "important"].map((tag) => [tag, ["\n\n", "\n\n"]] as const),
  ...["br", "break"].map((tag) => [tag, ["\n", ""]] as const),
  ...["b", "strong"].map((tag) => [tag, ["**", "**"]] as const),
  ...["i", "em"].map((tag) => [tag, ["*", "*"]] as const),
  ...["span", "a", "pulumi-chooser", "pulumi-choosable"].map((tag) => [tag, ["", ""]] as const),
  ["code", ["`", "`"]],
  ["li", ["\n- ", ""]],
]);
const NEVER_CLOSED = ["p", "br", "break"];

function withoutForeignMarkup(text: string): string {
  // `<code>` with no end is a placeholder, as `<host>` is.
  const closed = new Set([...NEVER_CLOSED, ...Array.from(text.matchAll(/<\/([\w-]+)>/g), ([, tag]) => tag)]);
  let address: string | undefined;
  const elementText = ({ tag = "", slash, attributes = "" }: Groups): string | undefined => {
    if (!closed.has(tag)) return undefined;
    if (tag === "a" && !slash) address = /href="(https?:[^\s"()]*)"/.exec(attributes)?.[1];
    if (tag === "a" && address) return slash ? `](${address})` : "[";
    return ELEMENTS.get(tag)?.[slash ? 1 : 0];
  };
  const markdown = text.replace(FOREIGN_MARKUP, (found: string, ...rest: unknown[]) => {
    const groups = rest.at(-1) as Groups;
    if (groups.dropped) return "";
    if (groups.callout) return "> ";
    if (groups.label !== undefined) return withoutForeignMarkup(groups.label);
    return elementText(groups) ?? found;
  });
  if (!closed.has("li") && !text.includes("</p>")) return markdown;
  // HTML is indented freely, which Markdown would show as code.
  const unindented = markdown.replace(/^[ \t]+/gm, "");
  return unindented.replace(/^- \s*/gm, "- ").replace(/\n{3,}/g, "\n\n");
}

/**
 * Nothing can be escaped in code, so an invisible joiner keeps `@word` from being a tag. It would spoil a copy of
 * `@scope/name` or `@ts-ignore`, which mean nothing as tags.
 */
export function safeCode(code: string, { hasTags }: Medium): string {
  return hasTags ? code.replace(/(?<![^\s*])@(?=\w+\b(?![/-]))/g, "\u2060@") : code;
}

/** Markdown that has no HTML and no tags, and links only to the web. */
export function safeProse(written: string, medium: Medium): string {
  const text = HAS_FOREIGN_MARKUP.test(written) ? withoutForeignMarkup(written) : written;
  if (!HAS_MARKS.test(text)) return text;
  return text.replace(MARKS, (found: string, ...rest: unknown[]) => {
    const { escaped, code, autolink, tagStart } = rest.at(-1) as Groups;
    if (code) return safeCode(code.replaceAll("\n", " "), medium);
    const isSafe = escaped || autolink || (tagStart && !medium.hasTags);
    return isSafe ? found : medium.escape(found);
  });
}

/** Any text as inline code. */
export function codeSpan(text: string): string {
  // A longer run of backticks would need a fence that renderers disagree on.
  const line = escapeControls(text).replaceAll("\n", "\\n").replace(/`{2,}/g, "`");
  return line.includes("`") ? `\`\` ${line} \`\`` : `\`${line || " "}\``;
}
