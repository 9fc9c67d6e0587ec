import type { Member, PackageModel, Resource } from "@purlin/schema";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { PublicNames } from "../target.js";
import { visitFunction, visitProperties, visitResource, type NamedTarget } from "./type-uses.js";

const MOST_LISTED = 30;

function isWithin(module: string, wanted: string): boolean {
  return module === wanted || module.startsWith(`${wanted}/`);
}

function checkKnown(wanted: string, modules: readonly string[]): void {
  if (modules.some((module) => isWithin(module, wanted))) return;
  const listed = modules.slice(0, MOST_LISTED).join(", ") + (modules.length > MOST_LISTED ? " and more" : "");
  throw new UserError(`The schema has no module "${wanted}".`, {
    code: "codegen/unknown-module",
    fix: didYouMean(wanted, modules) ?? `Its modules are: ${listed}.`,
  });
}

/** The named modules and those below them, with the provider, the config and all that they refer to. */
export function selectModules(model: PackageModel, only: readonly string[], names: PublicNames): PackageModel {
  const moduleOf = (member: Member): string => names.moduleOf(member).toLowerCase() || "index";
  const wanted = only.map((name) => name.toLowerCase());
  const known = [...new Set([...model.resources, ...model.functions, ...model.enums].map(moduleOf))].sort();
  for (const name of wanted) checkKnown(name, ["index", ...known.filter((module) => module !== "index")]);
  const isWanted = (member: Member): boolean => wanted.some((name) => isWithin(moduleOf(member), name));

  const provider: Resource[] = model.provider ? [model.provider] : [];
  const kept = new Set<NamedTarget>([
    ...provider,
    ...model.resources.filter(isWanted),
    ...model.enums.filter(isWanted),
  ]);
  const keep = (target: NamedTarget): void => void kept.add(target);
  const functions = model.functions.filter(isWanted);
  for (const member of functions) visitFunction(member, keep);
  visitProperties(model.config, "output", keep);
  // The set grows while it is walked.
  for (const member of kept) {
    if (member.kind === "resource") visitResource(member, keep);
    else if (member.kind === "object") visitProperties(member.properties, "output", keep);
  }
  return {
    ...model,
    functions,
    resources: model.resources.filter((member) => kept.has(member)),
    objects: model.objects.filter((member) => kept.has(member)),
    enums: model.enums.filter((member) => kept.has(member)),
  };
}
