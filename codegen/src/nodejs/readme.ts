import { Description } from "@purlin/schema";
import { camelCase } from "../text/letter-case.js";
import { markdownFor } from "../text/markdown.js";
import { MARKDOWN_FILE } from "../text/prose.js";
import { identifier } from "./identifiers.js";
import { npmName } from "./layout/foreign.js";
import type { PackageLayout } from "./layout/index.js";
import type { ModuleLayout, ResourceLayout } from "./layout/members.js";
import { renderReadme } from "./readme.built.js";

function markdown(text = ""): string {
  return markdownFor(new Description(text), { languages: ["nodejs"], medium: MARKDOWN_FILE });
}

function exampleResource(modules: readonly ModuleLayout[]): ResourceLayout | undefined {
  return modules.flatMap(({ resources }) => resources).find(({ resource }) => resource.role !== "provider");
}

/** The schema's own README where it has one. */
export function readme({ model, modules, runtime }: PackageLayout): string {
  const { spec } = model;
  const { nodejs } = model.language;
  if (nodejs.readme) return `${nodejs.readme.trimEnd()}\n`;
  return renderReadme({
    title: markdown(spec.displayName) || model.name,
    description: markdown(spec.description),
    attribution: markdown(spec.attribution),
    packageName: npmName(model),
    alias: identifier(camelCase(model.name)),
    example: exampleResource(modules),
    runtime,
  });
}
