// Finds the schemas of the packages that an import touches.
import type { ResourceClass, Target } from "@purlin/codegen";
import type { ImportSpec } from "@purlin/engine";
import { fetchPluginSchema } from "@purlin/packaging/plugins";
import { packageOfType } from "@purlin/protocol/urn";
import { allResources, bindSchema, type PackageModel, readSchema } from "@purlin/schema";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Workspace } from "../workspace/index.js";
import { BAD_IMPORT } from "./document.js";

/** The schema of a package under `packages:` in Pulumi.yaml. */
export async function recordedModel(workspace: Workspace, name: string): Promise<PackageModel | undefined> {
  const { project, env, context } = workspace;
  const recorded = project.packages.get(name);
  if (!recorded) return undefined;
  const { loadPackage } = await import("@purlin/packaging");
  const source = recorded.version ? `${recorded.source}@${recorded.version}` : recorded.source;
  const log = (message: string): void => context.notice?.(message);
  return (await loadPackage({ source, args: recorded.parameters, dir: project.dir, env, log })).model;
}

/** The schema that a plugin gives, if it gives one that is valid. */
export async function pluginModel(
  { project, env }: Workspace,
  plugin: { readonly name: string; readonly version?: string; readonly downloadUrl?: string },
): Promise<PackageModel | undefined> {
  const source = plugin.version ? `${plugin.name}@${plugin.version}` : plugin.name;
  const text = await fetchPluginSchema({ source, downloadUrl: plugin.downloadUrl, cwd: project.dir, env, project });
  return bindSchema(await readSchema(text, `${plugin.name}.json`)).model;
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
  const base = model.spec.parameterization;
  const parameterization = base && {
    pluginName: base.baseProvider.name,
    pluginVersion: base.baseProvider.version,
    value: Buffer.from(base.parameter ?? "", "base64"),
  };
  return {
    ...spec,
    version: spec.version ?? model.version,
    pluginDownloadUrl: spec.pluginDownloadUrl ?? model.spec.pluginDownloadURL,
    parameterization: spec.parameterization ?? parameterization,
  };
}

export function classesOf(model: PackageModel, target: Target): [token: string, ResourceClass][] {
  const names = target.names(model);
  const isOurs = model.name === "system" && !model.spec.pluginDownloadURL;
  const home = { packageName: isOurs ? "purlin/system" : names.packageName, alias: model.name };
  return allResources(model).flatMap((resource) => {
    const path = names.pathOf(resource);
    return path ? [[resource.token, { ...home, path, inputs: resource.inputs }]] : [];
  });
}
