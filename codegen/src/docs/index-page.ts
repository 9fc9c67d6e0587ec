// The first page: the package, its settings, and a line for each other page.
import { Description } from "@purlin/schema";
import { markdownFor } from "../text/markdown.js";
import { codeSpan } from "../text/prose.js";
import type { PageWriter } from "./page-writer.js";
import { writeProperties } from "./properties.js";
import type { Page } from "./site.js";

const LONGEST_SUMMARY = 200;
const GROUPS = { resource: "Resources", function: "Functions" };

/** The first sentence, where it is plain prose that is short enough for a list. */
function summaryOf(page: PageWriter, description: Description | undefined): string {
  const [paragraph = ""] = description?.text.split("\n\n", 1) ?? [];
  const text = markdownFor(new Description(paragraph), page.readers);
  const [sentence = ""] = text.replaceAll("\n", " ").split(/(?<=[a-z)`]\.) (?=[A-Z])/, 1);
  const isWhole = sentence.split("`").length % 2 === 1 && sentence.split("[").length === sentence.split("]").length;
  return isWhole && sentence.length <= LONGEST_SUMMARY && !/^(#|>|```|~~~)/.test(sentence) ? sentence : "";
}

function lineOf(page: PageWriter, { member }: Page): string {
  const summary = summaryOf(page, member!.description);
  return `- ${page.link(member!)}${member!.deprecation ? " (deprecated)" : ""}${summary && `: ${summary}`}`;
}

function writeModule(page: PageWriter, module: string, pages: readonly Page[]): void {
  if (module !== "") page.heading(2, `Module ${codeSpan(module)}`);
  for (const [kind, title] of Object.entries(GROUPS)) {
    const lines = pages.filter(({ member }) => member?.kind === kind).map((listed) => lineOf(page, listed));
    if (lines.length > 0) page.heading(module === "" ? 2 : 3, title);
    page.paragraph(lines.join("\n"));
  }
  const types = pages.find(({ member }) => !member);
  if (!types) return;
  const names = types.types.map((type) => page.link(type)).join(", ");
  page.paragraph(`${page.pageLink("Shared types", types)}: ${names}`);
}

function byModule(pages: readonly Page[]): [string, Page[]][] {
  const modules = new Map<string, Page[]>();
  for (const page of pages) {
    if (!modules.has(page.module)) modules.set(page.module, []);
    modules.get(page.module)!.push(page);
  }
  return [...modules].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function writeIndex(page: PageWriter, version: string | undefined): void {
  const { model, languages, pages } = page.site;
  const prose = (text: string | undefined): string => (text ? page.markdown(new Description(text)) : "");
  page.heading(
    1,
    [prose(model.spec.displayName?.replace(/\s/g, " ")) || model.name, version].filter(Boolean).join(" "),
  );
  page.paragraph(prose(model.spec.description));
  page.paragraph(languages.map((names) => `- ${names.language.title}: ${codeSpan(names.packageName)}`).join("\n"));
  page.paragraph(prose(model.spec.attribution));
  for (const [module, members] of byModule(pages)) writeModule(page, module, members);
  if (model.config.length === 0) return;
  page.heading(2, "Configuration");
  page.code("sh", [`purlin config set ${model.name}:NAME VALUE`]);
  writeProperties(page, model.config, "setting");
}
