import type { PackageModel } from "@purlin/schema";
import { npmName } from "./layout/foreign.js";
import { layOutMembers, type ResourceLayout } from "./layout/members.js";
import type { Module } from "./layout/modules.js";
import type { Runtime } from "./options.js";
import { renderReadme } from "./readme.built.js";
import { camelCase, identifier } from "./text/names.js";

function exampleResource(model: PackageModel, modules: readonly Module[]): ResourceLayout | undefined {
  const module = modules.find(({ resources }) => resources.some(({ role }) => role !== "provider"));
  return module && layOutMembers(module, model.config).resources.find(({ resource }) => resource.role !== "provider");
}

/** The schema's own README where it has one. */
export function readme(model: PackageModel, modules: readonly Module[], runtime: Runtime): string {
  const { spec, nodejs } = model;
  if (nodejs.readme) return `${nodejs.readme.trimEnd()}\n`;
  return renderReadme({
    title: spec.displayName || model.name,
    description: spec.description?.trim(),
    attribution: spec.attribution?.trim(),
    packageName: npmName(model),
    alias: identifier(camelCase(model.name)),
    example: exampleResource(model, modules),
    runtime,
  });
}
