import type { Member, PackageModel, Resource } from "@purlin/schema";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { PublicNames } from "../target.js";
import { visitFunction, visitProperties, visitResource, type NamedTarget } from "./type-uses.js";

const MOST_LISTED = 30;

function isWithin(module: string, wanted: string): boolean {
  return module === wanted || module.startsWith(`${wanted}/`);
}

/** The ways to write a resource or a function, in small letters. A bare name is that of a member of the root. */
function spellingsOf({ token, name }: Member, module: string): string[] {
  const qualified = [".", "/", ":"].map((mark) => module + mark + name);
  return [token, ...qualified, ...(module === "index" ? [name] : [])].map((text) => text.toLowerCase());
}

function unknownChoice(choice: string, modules: readonly string[], members: readonly string[]): UserError {
  const listed = modules.slice(0, MOST_LISTED).join(", ") + (modules.length > MOST_LISTED ? " and more" : "");
  const namesake = members.find((member) => member.toLowerCase().endsWith(`.${choice.toLowerCase()}`));
  return new UserError(`The schema has no module "${choice}", and no such resource or function.`, {
    code: "codegen/unknown-module",
    fix: didYouMean(namesake ?? choice, [...modules, ...members]) ?? `Its modules are: ${listed}.`,
  });
}

/** Whether a member is among the choices. A word that names a module stands for that module. */
function chooser(model: PackageModel, only: readonly string[], names: PublicNames): (member: Member) => boolean {
  const moduleOf = (member: Member): string => names.moduleOf(member).toLowerCase() || "index";
  const members = [...model.resources, ...model.functions];
  const modules = [...new Set(["index", ...[...members, ...model.enums].map(moduleOf).sort()])];
  const chosenModules: string[] = [];
  const chosen = new Set<Member>();
  for (const choice of only) {
    const word = choice.toLowerCase();
    if (modules.some((module) => isWithin(module, word))) {
      chosenModules.push(word);
      continue;
    }
    const found = members.filter((member) => spellingsOf(member, moduleOf(member)).includes(word));
    const shown = (member: Member): string => `${moduleOf(member)}.${member.name}`.replace(/^index\./, "");
    if (found.length === 0) throw unknownChoice(choice, modules, members.map(shown));
    for (const member of found) chosen.add(member);
  }
  return (member) => chosen.has(member) || chosenModules.some((module) => isWithin(moduleOf(member), module));
}

interface Selection extends PackageModel {
  readonly whole: PackageModel;
}

/** What a model was selected from. Names that depend on the other members come from there. */
export function wholeOf(model: PackageModel): PackageModel {
  return (model as Partial<Selection>).whole ?? model;
}

/** The named resources, functions and modules, with the provider, the config and all that they refer to. */
export function selectModules(model: PackageModel, only: readonly string[], names: PublicNames): PackageModel {
  const isWanted = chooser(model, only, names);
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
  const selection: Selection = {
    ...model,
    whole: wholeOf(model),
    functions,
    resources: model.resources.filter((member) => kept.has(member)),
    objects: model.objects.filter((member) => kept.has(member)),
    enums: model.enums.filter((member) => kept.has(member)),
  };
  return selection;
}
