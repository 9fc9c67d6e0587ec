import type { PackageModel, ProviderFunction, Resource } from "@purlin/schema";
import type { PublicNames } from "../target.js";
import { hasPlainFunction } from "./code/function.js";
import { importSpec } from "./file.js";
import { privateName } from "./identifiers.js";
import { fieldName } from "./layout/fields.js";
import { layoutOf, type Layout } from "./layout/index.js";
import { Packages } from "./layout/packages.js";
import { optionsOf } from "./options.js";

function callsOf(member: Resource | ProviderFunction, { names, packages }: Layout): string[] {
  const [owner, name] = [packages.of(member).name, names.of(member)];
  if (member.kind === "resource")
    return [`resource, err := ${owner}.New${name}(ctx, name, &${owner}.${name}Args{}, opts...)`];
  const call = (suffix: string, address: string): string => {
    const parameters = member.positional ? member.inputs!.properties.map((input) => privateName(fieldName(input))) : [];
    if (member.inputs && !member.positional) parameters.push(`${address}${owner}.${name}${suffix}Args{}`);
    return `${owner}.${name}${suffix}(${["ctx", ...parameters, "opts..."].join(", ")})`;
  };
  return [
    ...(hasPlainFunction(member) ? [`${member.result ? "result, " : ""}err := ${call("", "&")}`] : []),
    ...(member.result ? [`output := ${call("Output", "")}`] : []),
  ];
}

export function publicNames(model: PackageModel): PublicNames {
  // Selecting modules of a very large schema needs no layout.
  const packages = new Packages(model, optionsOf(model));
  return {
    language: { id: "go", title: "Go", fence: "go" },
    packageName: packages.paths.importBase,
    moduleOf: (member) => packages.moduleOf(member),
    pathOf(member) {
      if (member.isOverlay) return undefined;
      return [...packages.of(member).path.split("/").filter(Boolean), layoutOf(model).names.of(member)];
    },
    propertyName: fieldName,
    usageOf: (member) => [`import "${packages.of(member).importPath}"`, "", ...callsOf(member, layoutOf(model))],
  };
}

export function goImportLine(model: PackageModel): string {
  const { name, importPath } = new Packages(model, optionsOf(model)).root;
  return `import ${importSpec(importPath, name)}`;
}
