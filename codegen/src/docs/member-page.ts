// The page of a resource or a function.
import type { ProviderFunction, Resource } from "@purlin/schema";
import { describedInputs } from "../analysis/facts.js";
import { offeredOutputs } from "../analysis/provider-settings.js";
import type { Block } from "../text/markdown.js";
import { codeSpan } from "../text/prose.js";
import type { PageWriter } from "./page-writer.js";
import { writeProperties } from "./properties.js";
import { sectionsOf } from "./sections.js";

const ROLES = { custom: "resource", component: "component", provider: "provider" };

function writeUsage(page: PageWriter, member: Resource | ProviderFunction): void {
  page.heading(2, "Usage");
  if (member.isOverlay) return page.paragraph("It is written by hand, so only an SDK with that overlay has it.");
  for (const names of page.site.languages) page.code(names.language.fence, names.usageOf(member));
}

/** `section` starts each of the two parts. */
function writeSignature(page: PageWriter, member: ProviderFunction, section: (title: string) => void): void {
  const { inputs, result } = member;
  section("Inputs");
  writeProperties(page, inputs?.properties ?? [], "input");
  section("Outputs");
  if (result?.kind === "value") page.paragraph(`One value: ${page.type(result.type)}.`);
  else writeProperties(page, result?.object.properties ?? [], "output");
}

function writeMethods(page: PageWriter, { methods }: Resource): void {
  if (methods.length > 0) page.heading(2, "Methods");
  for (const { name, function: method } of methods) {
    page.heading(3, `Method ${codeSpan(name)}`);
    page.paragraph(page.deprecation(method.deprecation));
    page.paragraph(page.markdown(method.description));
    writeSignature(page, method, (title) => page.paragraph(`**${title}**`));
  }
}

function writeImport(page: PageWriter, { token, role }: Resource, told: readonly Block[]): void {
  if (role !== "custom" && told.length === 0) return;
  page.heading(2, "Import");
  const word = /^[\w:/.-]+$/.test(token) ? token : `'${token}'`;
  if (role === "custom") page.code("sh", [`purlin import ${word} NAME ID`]);
  const ours = told.map((block) => ({ ...block, text: block.text.replaceAll("pulumi import ", "purlin import ") }));
  page.blocks(ours, 2);
}

function writeResource(page: PageWriter, resource: Resource): void {
  page.heading(2, "Inputs");
  writeProperties(page, describedInputs(resource), "input");
  page.heading(2, "Outputs");
  page.paragraph(resource.role === "component" ? "It also has a `urn`." : "It also has an `id` and a `urn`.");
  const outputs = offeredOutputs(resource);
  if (outputs.length > 0) writeProperties(page, outputs, "output");
  writeMethods(page, resource);
}

export function writeMember(page: PageWriter, member: Resource | ProviderFunction): void {
  const { site } = page;
  const sections = sectionsOf(member.description, page.readers);
  const noun = member.kind === "function" ? "function" : ROLES[member.role];
  page.heading(1, site.titleOf(member));
  page.paragraph(`The ${noun} ${codeSpan(member.token)} of ${page.pageLink(site.model.name, site.index)}.`);
  page.paragraph(page.deprecation(member.deprecation));
  page.blocks(sections.overview, 1);
  writeUsage(page, member);
  if (sections.examples.some(({ text }) => text.trim() !== "")) page.heading(2, "Examples");
  page.blocks(sections.examples, 2);
  if (member.kind === "function") return writeSignature(page, member, (title) => page.heading(2, title));
  writeResource(page, member);
  writeImport(page, member, sections.import);
}
