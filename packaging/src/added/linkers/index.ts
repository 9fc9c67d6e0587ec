import type { Language } from "@purlin/codegen";
import { UserError } from "../../error-codes.js";
import type { LoadedPackage } from "../../packages/load.js";
import type { Entry } from "../entries.js";
import { sdkLanguageOf, type Owner } from "../owners.js";
import type { Linker } from "./linker.js";

const LINKERS: { readonly [Name in Language]?: () => Promise<Linker> } = {
  nodejs: async () => (await import("./nodejs.js")).nodejs,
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

/** Applies `--name`. */
export async function withGivenName<Loaded extends LoadedPackage>(
  loaded: Loaded,
  { owner, options }: Pick<Entry, "owner" | "options">,
): Promise<Loaded> {
  if (options.name === undefined) return loaded;
  return { ...loaded, model: (await linkerOf(owner)).renamed(loaded.model, options.name) };
}
