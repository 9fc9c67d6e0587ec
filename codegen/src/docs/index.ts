// The docs target: a reference in Markdown, with the names of each language that SDKs are written in.
import type { PackageModel } from "@purlin/schema";
import { versionOf } from "../analysis/version.js";
import type { GeneratedFiles, GenerateOptions, Generator, Target } from "../target.js";
import { codeSpan } from "../text/prose.js";
import { findMember } from "./find-member.js";
import { writeIndex } from "./index-page.js";
import { writeMember } from "./member-page.js";
import { PageWriter, type Destination } from "./page-writer.js";
import { writeType, writeTypes } from "./properties.js";
import { Site, type Page } from "./site.js";

export interface DocsTarget extends Generator {
  /** The page of one member, or else the index, for a terminal. Throws a `UserError` if no one member has that name. */
  describe(model: PackageModel, member: string | undefined, options?: GenerateOptions): string;
}

function writeSharedTypes(writer: PageWriter, { module, types }: Page): void {
  const { index, model } = writer.site;
  writer.heading(1, module === "" ? "Shared types" : `Shared types of ${codeSpan(module)}`);
  writer.paragraph(`Several members of ${writer.pageLink(model.name, index)} use these.`);
  for (const type of types) writeType(writer, type, 2);
}

function pageText(site: Site, page: Page, destination: Destination, options: GenerateOptions): string {
  const writer = new PageWriter(site, page, destination);
  if (page === site.index) writeIndex(writer, versionOf(site.model, options));
  else if (page.member) writeMember(writer, page.member);
  else writeSharedTypes(writer, page);
  if (page.member || page === site.index) writeTypes(writer, page.types);
  return writer.text();
}

export function docsTarget(languages: readonly Pick<Target, "names">[]): DocsTarget {
  const siteOf = (model: PackageModel): Site => {
    const names = languages.map((language) => language.names(model));
    return new Site(model, names);
  };
  return {
    generate(model, options = {}): GeneratedFiles {
      const site = siteOf(model);
      const pages = [site.index, ...site.pages];
      return new Map(pages.map((page) => [`${page.path}.md`, pageText(site, page, "file", options)]));
    },
    describe(model, wanted, options = {}): string {
      const site = siteOf(model);
      const member = wanted === undefined ? undefined : findMember(site, wanted);
      if (member?.kind !== "object" && member?.kind !== "enum") {
        return pageText(site, member ? site.pageOf(member)! : site.index, "terminal", options);
      }
      const writer = new PageWriter(site, site.index, "terminal");
      writeType(writer, member, 1);
      return writer.text();
    },
  };
}
