// Finds the schemas of the packages that an import touches.
import { secretPathFinder, type ResourceClass, type Target } from "@purlin/codegen";
import type { ImportSpec } from "@purlin/engine";
import { fetchPluginSchema } from "@purlin/packaging/plugins";
import { packageOfType } from "@purlin/protocol/urn";
import { allResources, bindSchema, type PackageModel, readSchema } from "@purlin/schema";
import type { ResourceState } from "@purlin/state/snapshot";
import { didYouMean, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Workspace } from "../workspace/index.js";
import { BAD_IMPORT } from "./document.js";

/** The schema of a package under `packages:` in Pulumi.yaml. */
async function recordedModel(workspace: Workspace, name: string): Promise<PackageModel | undefined> {
  const { project, env, context } = workspace;
  const recorded = project.packages.get(name);
  if (!recorded) return undefined;
  const { loadPackage } = await import("@purlin/packaging");
  const source = recorded.version ? `${recorded.source}@${recorded.version}` : recorded.source;
  const log = (message: string): void => context.notice?.(message);
  return (await loadPackage({ source, args: recorded.parameters, dir: project.dir, env, log })).model;
}

/** The schema that a plugin gives, if it gives one that is valid. */
async function pluginModel(
  { project, env }: Workspace,
  plugin: { readonly name: string; readonly version?: string; readonly downloadUrl?: string },
): Promise<PackageModel | undefined> {
  const source = plugin.version ? `${plugin.name}@${plugin.version}` : plugin.name;
  const text = await fetchPluginSchema({ source, downloadUrl: plugin.downloadUrl, cwd: project.dir, env, project });
  return bindSchema(await readSchema(text, `${plugin.name}.json`)).model;
}

function hasType({ resources }: PackageModel, type: string): boolean {
  return resources.some(({ token }) => token === type);
}

/** Asks for each schema once. */
export class ImportSchemas {
  readonly #recorded = new Map<string, Promise<PackageModel | undefined>>();
  readonly #ofPlugins = new Map<string, Promise<PackageModel | undefined>>();
  readonly #finders = new Map<PackageModel, (token: string) => string[]>();

  constructor(private readonly workspace: Workspace) {}

  #named(name: string): Promise<PackageModel | undefined> {
    if (!this.#recorded.has(name)) this.#recorded.set(name, recordedModel(this.workspace, name));
    return this.#recorded.get(name)!;
  }

  /** The schema under `packages:` that has the type, or should. An extension's types may bear its base's name. */
  async recorded(type: string): Promise<PackageModel | undefined> {
    const name = packageOfType(type);
    const own = await this.#named(name);
    if (own && hasType(own, type)) return own;
    const { packages } = this.workspace.project;
    const baseSource = packages.get(name)?.source ?? name;
    for (const [other, { source, parameters }] of packages) {
      const model = source === baseSource && parameters.length > 0 ? await this.#named(other) : undefined;
      if (model?.spec.extensionParameterization && hasType(model, type)) return model;
    }
    return own;
  }

  /** A plugin need not give a schema, so a missing one costs the user neither the import nor its code. */
  async modelOf(type: string, provider: ResourceState | undefined): Promise<PackageModel | undefined> {
    const recorded = await this.recorded(type);
    if (recorded) return recorded;
    const name = packageOfType(type);
    const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
    const plugin = {
      name,
      version: text(provider?.inputs.version),
      downloadUrl: text(provider?.inputs.pluginDownloadURL),
    };
    const key = JSON.stringify(plugin);
    const report = (error: unknown): undefined => {
      this.workspace.context.notice?.(`The code for ${name} is untyped, since it has no schema. ${messageOf(error)}`);
    };
    if (!this.#ofPlugins.has(key)) this.#ofPlugins.set(key, pluginModel(this.workspace, plugin).catch(report));
    return this.#ofPlugins.get(key);
  }

  async secretPaths(type: string, provider: ResourceState): Promise<string[]> {
    const model = await this.modelOf(type, provider);
    if (!model) return [];
    if (!this.#finders.has(model)) this.#finders.set(model, secretPathFinder(model));
    return this.#finders.get(model)!(type);
  }
}

/** Makes a spec ask for the provider that the package's SDK will ask for, or the program would show a change. */
export function completeSpec(spec: ImportSpec, model: PackageModel): ImportSpec {
  if (spec.component) return spec;
  const tokens = model.resources.map(({ token }) => token);
  if (!tokens.includes(spec.type)) {
    const className = spec.type.slice(spec.type.lastIndexOf(":")).toLowerCase();
    const namesake = tokens.find((token) => token.toLowerCase().endsWith(className));
    throw new UserError(`The package ${packageOfType(spec.type)} has no resource type ${spec.type}.`, {
      code: BAD_IMPORT,
      fix: didYouMean(spec.type, tokens) ?? (namesake && `Did you mean "${namesake}"?`),
    });
  }
  const pluginDownloadUrl = spec.pluginDownloadUrl ?? model.spec.pluginDownloadURL;
  const extended = model.spec.extensionParameterization;
  if (extended) {
    const own = {
      name: model.name,
      version: model.version ?? "",
      value: Buffer.from(extended.parameter ?? "", "base64"),
    };
    const extension = { ...(spec.extension ?? own), base: extended.baseProvider.name };
    return { ...spec, version: spec.version ?? extended.baseProvider.version, pluginDownloadUrl, extension };
  }
  const base = model.spec.parameterization;
  const parameterization = base && {
    pluginName: base.baseProvider.name,
    pluginVersion: base.baseProvider.version,
    value: Buffer.from(base.parameter ?? "", "base64"),
  };
  return {
    ...spec,
    version: spec.version ?? model.version,
    pluginDownloadUrl,
    parameterization: spec.parameterization ?? parameterization,
  };
}

export function classesOf(model: PackageModel, target: Target): [token: string, ResourceClass][] {
  const names = target.names(model);
  const isOurs = names.language.id === "nodejs" && model.name === "system" && !model.spec.pluginDownloadURL;
  const home = { packageName: isOurs ? "purlin/system" : names.packageName, alias: model.name };
  return allResources(model).flatMap((resource) => {
    const path = names.pathOf(resource);
    return path ? [[resource.token, { ...home, path, inputs: resource.inputs, schema: { model, resource } }]] : [];
  });
}
