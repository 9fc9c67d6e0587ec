// The text of one page, for a file or for a terminal.
import type { Description, PackageMember, Type } from "@purlin/schema";
import { blocksFor, headingLevel, joinBlocks, markdownFor, type Block, type Readers } from "../text/markdown.js";
import { specifier } from "../text/paths.js";
import { codeSpan, MARKDOWN_FILE, PLAIN_TEXT } from "../text/prose.js";
import type { Page, Site } from "./site.js";

export type Destination = "file" | "terminal";

const DEEPEST_HEADING = 6;

/** A description inside a list or below a type must not start sections of the page. */
function withoutHeadings(markdown: Block): Block {
  if (markdown.kind !== "heading") return markdown;
  return { kind: "prose", text: `\n**${markdown.text.slice(headingLevel(markdown)).trim()}**\n\n` };
}

export class PageWriter {
  readonly readers: Readers;
  private readonly paragraphs: string[] = [];

  constructor(
    readonly site: Site,
    private readonly page: Page,
    private readonly destination: Destination,
  ) {
    const languages = site.languages.map(({ language }) => language.id);
    this.readers = { languages, medium: destination === "file" ? MARKDOWN_FILE : PLAIN_TEXT };
  }

  heading(level: number, text: string): void {
    this.paragraphs.push(`${"#".repeat(level)} ${text}`);
  }

  /** Writes nothing for no text. */
  paragraph(markdown: string): void {
    if (markdown !== "") this.paragraphs.push(markdown);
  }

  code(tag: string, lines: readonly string[]): void {
    this.paragraphs.push([`\`\`\`${tag}`, ...lines, "```"].join("\n"));
  }

  /** An entry of a list, with paragraphs below it. */
  entry(title: string, details: readonly string[]): void {
    this.paragraphs.push(`- ${title}`);
    for (const detail of details) {
      if (detail !== "") this.paragraphs.push(detail.replace(/^(?=.)/gm, "  "));
    }
  }

  /** Their headings come below those of `level`. */
  blocks(blocks: readonly Block[], level: number): void {
    const lowered = blocks.map((block): Block => {
      if (block.kind !== "heading" || headingLevel(block) > level) return block;
      const marks = "#".repeat(Math.min(level + 1, DEEPEST_HEADING));
      return { kind: "heading", text: marks + block.text.slice(headingLevel(block)) };
    });
    this.paragraph(joinBlocks(lowered));
  }

  markdown(description: Description | undefined): string {
    if (!description) return "";
    if (!description.text.includes("# ")) return markdownFor(description, this.readers);
    return joinBlocks(blocksFor(description, this.readers).map(withoutHeadings));
  }

  deprecation(notice: Description | undefined): string {
    return notice ? `**Deprecated.** ${this.markdown(notice)}` : "";
  }

  pageLink(text: string, target: Page, anchor = ""): string {
    if (this.destination === "terminal") return text;
    const file = target === this.page && anchor ? "" : `${specifier(this.page.path, target.path)}.md`;
    return `[${text}](${file}${anchor && `#${anchor}`})`;
  }

  link(member: PackageMember): string {
    const title = this.site.titleOf(member);
    const page = this.site.pageOf(member);
    if (!page) return title;
    return this.pageLink(title, page, page.member === member ? "" : title.toLowerCase());
  }

  /** In words that fit every language. */
  type(type: Type): string {
    switch (type.kind) {
      case "array":
      case "map": {
        const element = this.type(type.element);
        return `${type.kind === "array" ? "list" : "map"} of ${type.element.kind === "union" ? `(${element})` : element}`;
      }
      case "union":
        return [...new Set(type.members.map((member) => this.type(member)))].join(" or ");
      case "object":
      case "enum":
      case "resource":
        return this.link(type.target);
      case "foreign":
        return codeSpan(type.target.token);
      case "dangling":
        return type.primitive ?? "any";
      default:
        return type.kind;
    }
  }

  text(): string {
    return `${this.paragraphs.join("\n\n")}\n`;
  }
}
