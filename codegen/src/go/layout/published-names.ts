// The names that Pulumi's generator picks. It gives way to some clashes, and writes others as they are.
import type { PackageMember, PackageModel, Resource } from "@purlin/schema";
import { upperFirst } from "../../text/letter-case.js";
import { exportedName } from "../identifiers.js";
import type { GoOptions } from "../options.js";
import type { Folder, Packages } from "./packages.js";
import { resultObjectOf } from "./shapes.js";

export function resourceFamily(name: string, { role }: Resource): string[] {
  const reading = role === "custom" ? [`${name}State`, `Get${name}`] : [];
  return [name, `${name}Input`, `${name}Output`, `${name}Args`, `New${name}`, ...reading];
}

export function resourcesInOrder({ provider, resources }: PackageModel): readonly Resource[] {
  return provider ? [provider, ...resources] : resources;
}

function typeFamily(name: string): string[] {
  return [name, `${name}Input`, `${name}Output`];
}

export function publishedNames(
  model: PackageModel,
  packages: Packages,
  options: GoOptions,
): Map<PackageMember, string> {
  const names = new Map<PackageMember, string>();
  const scopes = new Map<Folder, Set<string>>();
  const scopeOf = (member: PackageMember): Set<string> => {
    const folder = packages.of(member);
    return scopes.get(folder) ?? scopes.set(folder, new Set()).get(folder)!;
  };
  const pick = (member: PackageMember, candidates: string[], familyOf: (name: string) => string[]): void => {
    const taken = scopeOf(member);
    const name = candidates.find((each) => !familyOf(each).some((used) => taken.has(used))) ?? candidates[0]!;
    for (const used of familyOf(name)) taken.add(used);
    names.set(member, name);
  };

  for (const resource of resourcesInOrder(model)) {
    const name = resource.role === "provider" ? "Provider" : exportedName(resource.name);
    const containers = options.generateResourceContainerTypes && resource.role !== "provider" ? ["Array", "Map"] : [];
    const familyOf = (each: string): string[] => [
      ...resourceFamily(each, resource),
      ...containers.map((form) => each + form),
    ];
    pick(resource, [name, `${name}Resource`, `${name}Res`], familyOf);
    for (const method of resource.methods) {
      const stem = name + exportedName(method.name);
      scopeOf(resource).add(`${stem}Args`);
      if (method.function.result) scopeOf(resource).add(`${stem}Result`);
    }
  }
  const resourceTokens = new Set(model.resources.map(({ token }) => token.toLowerCase()));
  for (const object of model.objects) {
    const name = exportedName(object.name.replace(/\/(.?)/, (_, next: string) => upperFirst(next)));
    const suffixes = resourceTokens.has(object.token.toLowerCase()) ? ["Type", "Typ"] : ["", "Type", "Typ"];
    pick(
      object,
      suffixes.map((suffix) => name + suffix),
      typeFamily,
    );
  }
  for (const type of model.enums) pick(type, [exportedName(type.name), `${exportedName(type.name)}Enum`], typeFamily);
  for (const member of model.functions) {
    const [wanted, taken] = [exportedName(member.name), scopeOf(member)];
    const clashes = [wanted, `${wanted}Args`, `${wanted}Result`].some((used) => taken.has(used));
    const name = clashes ? wanted.replace(/^New/, "Create").replace(/^Get/, "Lookup") : wanted;
    names.set(member, name);
    taken.add(name);
    if (member.inputs && !member.positional) taken.add(`${name}Args`);
    if (resultObjectOf(member)) taken.add(`${name}Result`);
  }
  return names;
}
