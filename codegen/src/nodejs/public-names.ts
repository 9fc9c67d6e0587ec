import type { Member, PackageModel, ProviderFunction, Resource } from "@purlin/schema";
import { hasOutputForm } from "../analysis/type-uses.js";
import type { PublicNames } from "../target.js";
import { camelCase } from "../text/letter-case.js";
import { identifier } from "./identifiers.js";
import { npmName } from "./layout/foreign.js";
import { layOutMembers } from "./layout/members.js";
import { buildModuleTree, modulePath, type Module } from "./layout/modules.js";
import { parameterNames } from "./layout/parameters.js";

type Paths = Map<Member, readonly string[]>;

function exportPaths(model: PackageModel): Paths {
  const paths: Paths = new Map();
  const visit = (module: Module, parents: readonly string[]): void => {
    const { resources, functions, enums } = layOutMembers(module, model.config);
    for (const { resource, name } of resources) paths.set(resource, [...parents, name]);
    for (const { function: member, promiseNames, outputNames } of functions) {
      paths.set(member, [...parents, promiseNames.at(-1) ?? outputNames[0]!]);
    }
    for (const { enum: type, name, exportsType } of enums) {
      paths.set(type, exportsType ? [...parents, name] : ["types", "enums", ...parents, name]);
    }
    for (const child of module.children.values()) visit(child, [...parents, child.exportNames[0]!]);
  };
  visit(buildModuleTree(model), []);
  return paths;
}

function callsOf(member: Resource | ProviderFunction, path: string): string[] {
  if (member.kind === "resource") return [`new ${path}(name, args, opts);`];
  const { inputs, positional, hasPromiseForm } = member;
  const parameters = inputs && positional ? parameterNames(inputs.properties) : [];
  const takesArgs = inputs !== undefined && !positional;
  const call = (hasArgs: boolean): string => `(${[...parameters, ...(hasArgs ? ["args"] : []), "opts"].join(", ")});`;
  const outputCall = call(takesArgs && inputs.properties.length > 0);
  if (!hasPromiseForm) return [path + outputCall];
  return [`await ${path}${call(takesArgs)}`, ...(hasOutputForm(member) ? [`${path}Output${outputCall}`] : [])];
}

export function publicNames(model: PackageModel): PublicNames {
  // Selecting modules of a very large schema needs no paths.
  let paths: Paths | undefined;
  const pathOf = (member: Member): readonly string[] | undefined => (paths ??= exportPaths(model)).get(member);
  const packageName = npmName(model);
  const alias = identifier(camelCase(model.name));
  return {
    language: { id: "nodejs", title: "TypeScript", fence: "typescript" },
    packageName,
    moduleOf: (member) => modulePath(member, model),
    pathOf,
    propertyName: ({ name }) => name,
    usageOf(member) {
      const calls = callsOf(member, [alias, ...pathOf(member)!].join("."));
      return [`import * as ${alias} from "${packageName}";`, "", ...calls];
    },
  };
}
