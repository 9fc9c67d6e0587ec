import { Path } from "../diagnostics.js";
import type { PackageModel, ProviderFunction, Resource } from "../model.js";
import type { ObjectTypeSpec, PackageSpec, ResourceSpec } from "../spec.js";
import { withoutPrefix } from "../version.js";
import { sortedKeys, type Binding, type Draft, type Report } from "./context.js";
import { bindFunction } from "./functions.js";
import { checkMetadata } from "./metadata.js";
import { declareType } from "./named-types.js";
import { bindObject, bindProperties } from "./properties.js";
import { bindMethods, declareResource, fillResource } from "./resources.js";
import { providerToken, tokenReader, tokenSuggester } from "./tokens.js";
import { checkNameClashes, checkRequiredCycles } from "./whole-package.js";

type TokenReader = ReturnType<typeof tokenReader>;

interface Declared {
  readonly resource: Draft<Resource>;
  readonly spec: ResourceSpec;
  readonly at: Path;
}

function declareResources({ spec: owner, resources }: Binding, readToken: TokenReader): Declared[] {
  const declared = sortedKeys(owner.resources).map((token): Declared => {
    const spec = owner.resources![token]!;
    const resource = declareResource(readToken(token, "resources"), spec, spec.isComponent ? "component" : "custom");
    return { resource, spec, at: Path.root.to("resources").to(token) };
  });
  if (!owner.extensionParameterization) {
    const spec = owner.provider ?? {};
    const parts = { token: providerToken(owner.name), module: "", name: "Provider" };
    declared.push({ resource: declareResource(parts, spec, "provider"), spec, at: Path.root.to("provider") });
  }
  for (const { resource } of declared) resources.set(resource.token, resource);
  return declared;
}

function bindMembers(binding: Binding): Map<string, ProviderFunction> {
  const { spec } = binding;
  const readToken = tokenReader(spec, binding.report);
  const typesAt = Path.root.to("types");
  for (const token of sortedKeys(spec.types)) {
    declareType(binding, readToken(token, "types"), spec.types![token]!, typesAt.to(token));
  }
  const declared = declareResources(binding, readToken);

  for (const [token, type] of binding.types) {
    if (type.kind !== "object") continue;
    type.properties = bindObject(binding, spec.types![token] as ObjectTypeSpec, typesAt.to(token)).properties;
  }
  const functions = new Map<string, ProviderFunction>();
  for (const token of sortedKeys(spec.functions)) {
    const at = Path.root.to("functions").to(token);
    functions.set(token, bindFunction(binding, readToken(token, "functions"), spec.functions![token]!, at));
  }
  for (const { resource, spec: written, at } of declared) {
    fillResource(binding, resource, written, at);
    resource.methods = bindMethods(binding, resource, written.methods ?? {}, functions, at.to("methods"));
  }
  return functions;
}

/** Always gives a model. It is sound only if nothing but warnings and dangling references were reported. */
export function bindPackage(spec: PackageSpec, references: readonly PackageModel[], report: Report): PackageModel {
  checkMetadata(spec, report);
  const suggestToken = tokenSuggester(spec);
  const binding: Binding = {
    spec,
    report,
    references,
    suggestToken,
    types: new Map(),
    resources: new Map(),
    typesByRef: new Map(),
  };
  const functions = bindMembers(binding);
  const configAt = Path.root.to("config");
  const [types, resources] = [[...binding.types.values()], [...binding.resources.values()]];
  const model: PackageModel = {
    name: spec.name,
    version: spec.version ? withoutPrefix(spec.version) : undefined,
    spec,
    language: { nodejs: {}, ...spec.language },
    config: bindProperties(binding, {
      specs: spec.config?.variables,
      at: configAt.to("variables"),
      required: spec.config?.defaults,
      requiredAt: configAt.to("defaults"),
    }),
    provider: resources.find(({ role }) => role === "provider"),
    resources: resources.filter(({ role }) => role !== "provider"),
    functions: [...functions.values()],
    objects: types.filter((type) => type.kind === "object"),
    enums: types.filter((type) => type.kind === "enum"),
    references,
  };
  checkRequiredCycles(model, report);
  checkNameClashes(model, report);
  return model;
}
