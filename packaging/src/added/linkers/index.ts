import type { Language } from "@purlin/codegen";
import type { Project } from "@purlin/project";
import type { PackageModel } from "@purlin/schema";
import { UserError } from "../../error-codes.js";
import type { LoadedPackage } from "../../packages/load.js";
import { entriesOf, type Entry } from "../entries.js";
import { projectOwner, sdkLanguageOf, type Owner } from "../owners.js";
import type { Linker } from "./linker.js";

const LINKERS: { readonly [Name in Language]?: () => Promise<Linker> } = {
  nodejs: async () => (await import("./nodejs.js")).nodejs,
  python: async () => (await import("./python.js")).python,
  go: async () => (await import("./go.js")).go,
};

export function linkerOf(owner: Owner): Promise<Linker> {
  const language = sdkLanguageOf(owner);
  const load = language && LINKERS[language];
  if (load) return load();
  throw new UserError(`Purlin adds no packages where the runtime is ${owner.runtime?.name ?? "not set"}.`, {
    code: "package/unsupported-runtime",
    at: { file: owner.file },
    fix: "Use a published package for that language.",
  });
}

/** Applies `--name`, and all else that decides how a project imports the package. */
export async function withGivenName<Loaded extends Pick<LoadedPackage, "model" | "version">>(
  loaded: Loaded,
  { owner, options }: Pick<Entry, "owner" | "options">,
): Promise<Loaded> {
  const linker = await linkerOf(owner);
  const model = options.name === undefined ? loaded.model : linker.renamed(loaded.model, options.name);
  return { ...loaded, model: linker.adapted?.({ ...model, version: loaded.version }) ?? model };
}

/** The model under the names that the project's programs import it by. */
export async function asAddedTo(project: Project, model: PackageModel): Promise<PackageModel> {
  const entry = entriesOf(projectOwner(project)).find(({ name }) => name === model.name);
  if (!entry) return model;
  return (await withGivenName({ model, version: entry.options.version ?? model.version }, entry)).model;
}
