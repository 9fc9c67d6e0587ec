import { camelCase } from "../text/letter-case.js";
import { identifier } from "./identifiers.js";
import { npmName } from "./layout/foreign.js";
import type { PackageLayout } from "./layout/index.js";
import type { ModuleLayout, ResourceLayout } from "./layout/members.js";
import { renderReadme } from "./readme.built.js";

function exampleResource(modules: readonly ModuleLayout[]): ResourceLayout | undefined {
  return modules.flatMap(({ resources }) => resources).find(({ resource }) => resource.role !== "provider");
}

/** The schema's own README where it has one. */
export function readme({ model, modules, runtime }: PackageLayout): string {
  const { spec } = model;
  const { nodejs } = model.language;
  if (nodejs.readme) return `${nodejs.readme.trimEnd()}\n`;
  return renderReadme({
    title: spec.displayName || model.name,
    description: spec.description?.trim(),
    attribution: spec.attribution?.trim(),
    packageName: npmName(model),
    alias: identifier(camelCase(model.name)),
    example: exampleResource(modules),
    runtime,
  });
}
