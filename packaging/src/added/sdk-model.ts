// The schema that an added SDK is made from, or was.
import { join } from "node:path";
import { Identifiers, LANGUAGES, selectModules, type Language } from "@purlin/codegen";
import { bindSchema, MAX_BYTES, readSchema, type PackageModel } from "@purlin/schema";
import { isUserError } from "@purlin/support";
import { readIfPresent } from "@purlin/support/files";
import { folderOf, languageOf, type Entry } from "./entries.js";

export async function packageNameOf(model: PackageModel, language: Language): Promise<string> {
  return (await LANGUAGES[language]()).names(model).packageName;
}

/** Nothing for an SDK that is not there, or that carries no valid schema. */
export async function generatedModel(entry: Entry): Promise<PackageModel | undefined> {
  const file = join(folderOf(entry), "schema.json");
  try {
    const bytes = readIfPresent(file, MAX_BYTES / 2 ** 20);
    return bytes && bindSchema(await readSchema(bytes, file)).model;
  } catch (error) {
    if (isUserError(error)) return undefined;
    throw error;
  }
}

/** The members that `--only` left in. A Terraform provider's schema has no others. */
export async function selectedPart(model: PackageModel, entry: Entry): Promise<PackageModel> {
  const { record, options } = entry;
  if (!options.only || record.source === "terraform-provider") return model;
  const names = (await LANGUAGES[languageOf(entry)]()).names(model);
  try {
    return selectModules(model, options.only, names);
  } catch (error) {
    // The flags were edited after the SDK was made.
    if (isUserError(error)) return model;
    throw error;
  }
}

/** What a program can call the package in its `import`. */
export function importName(provider: string): string {
  const name = new Identifiers().claim(provider);
  const isReserved = name !== provider && name.startsWith(provider);
  return isReserved ? `${provider}Provider` : name;
}
