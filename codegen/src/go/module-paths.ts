// The paths of a package's Go module, by Pulumi's rules.
import { posix } from "node:path";
import type { PackageModel } from "@purlin/schema";
import { parameterizationOf } from "../analysis/version.js";
import { isImportPath, optionsOf } from "./options.js";

export interface ModulePaths {
  /** Of the go.mod that is generated. */
  readonly module: string;
  /** What programs import the root package by. */
  readonly importBase: string;
}

/** Such a module has its go.mod beside the root package's folder. Any other has it one folder higher, and by hand. */
function isSelfContained(model: PackageModel): boolean {
  return model.spec.meta?.supportPack === true || parameterizationOf(model) !== undefined;
}

function repositoryPath(url: string): string {
  const path = url.replace(/^[\w+]+:\/\/([^/@]*@)?|\/$/g, "");
  // Go refuses the suffix for these hosts, and needs it for some others.
  return /^(github\.com|bitbucket\.org)\//.test(path) ? path.replace(/\.git$/, "") : path;
}

function defaultImportBase(model: PackageModel): string {
  const { name, version, spec } = model;
  const repository = spec.repository && repositoryPath(spec.repository);
  const owner = spec.namespace ? `github.com/${spec.namespace}` : "example.com";
  const root = repository && isImportPath(repository) ? repository : `${owner}/pulumi-${name}`;
  const major = Number.parseInt(version ?? "0");
  const suffix = major > 1 ? `/v${major}` : "";
  const { modulePath = `${root}/sdk/go${suffix}` } = optionsOf(model);
  return isSelfContained(model) ? `${modulePath}/${name.replaceAll("-", "")}` : `${root}/sdk${suffix}/go/${name}`;
}

function holds(module: string | undefined, importBase: string): module is string {
  return module !== undefined && `${importBase}/`.startsWith(`${module}/`);
}

export function modulePathsOf(model: PackageModel): ModulePaths {
  const { importBasePath: importBase = defaultImportBase(model), modulePath, rootPackageName } = optionsOf(model);
  if (isSelfContained(model) && holds(modulePath, importBase)) return { module: modulePath, importBase };
  const isFlat = !importBase.includes("/") || (rootPackageName !== undefined && !isSelfContained(model));
  return { module: isFlat ? importBase : posix.dirname(importBase), importBase };
}

/** The module that others require to get these import paths. */
function publishedModule(model: PackageModel): string {
  const { module, importBase } = modulePathsOf(model);
  const { modulePath } = optionsOf(model);
  if (holds(modulePath, importBase)) return modulePath;
  return isSelfContained(model) || module === importBase ? module : module.replace(/\/go$/, "");
}

/**
 * The package as `package add` generates it. It has the import paths that `pulumi package add` gives, and the module
 * path of the published package, so that one `replace` serves the program and every library that it uses.
 */
export function asLocalModule(model: PackageModel): PackageModel {
  const { importBasePath } = optionsOf(model);
  const go = { ...(model.language.go as object), ...(importBasePath && { modulePath: publishedModule(model) }) };
  const language = { ...model.language, go };
  return { ...model, language, spec: { ...model.spec, language, meta: { ...model.spec.meta, supportPack: true } } };
}
