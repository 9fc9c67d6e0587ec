// What a release breaks only in Python or Go.
import { isDeepStrictEqual } from "node:util";
import { LANGUAGES, type Language } from "@purlin/codegen";
import type { Change, PackageModel, SchemaDiff } from "@purlin/schema";
import { isUserError } from "@purlin/support";
import { languagesNamed } from "./languages.js";

export interface LanguageDiff extends SchemaDiff {
  /** The same for languages that the package is not known to be published in. They do not count for `bump`. */
  readonly otherLanguages: readonly Change[];
}

/** Every inferred schema pins its version in every language, which tells nothing. */
function isPublishedIn({ language }: PackageModel, name: Language): boolean {
  return language[name] !== undefined && !isDeepStrictEqual(language[name], { respectSchemaVersion: true });
}

async function changesIn(language: Language, before: PackageModel, after: PackageModel): Promise<Change[]> {
  const target = await LANGUAGES[language]();
  try {
    return target.surface?.(before).changesTo(target.surface(after), target.names(after).language.title) ?? [];
  } catch (error) {
    // The schema has no package in that language.
    if (isUserError(error)) return [];
    throw error;
  }
}

/** `chosen` is a language's name or `all`. By default those count that the old schema has options for. */
export async function withLanguageChanges(
  diff: SchemaDiff,
  [before, after]: readonly [PackageModel, PackageModel],
  chosen: string | undefined,
): Promise<LanguageDiff> {
  const broken = new Set(diff.changes.filter(({ bump }) => bump === "major").map(({ pointer }) => pointer));
  const [counted, otherLanguages]: [Change[], Change[]] = [[], []];
  for (const language of languagesNamed(chosen ?? "all")) {
    const list = chosen !== undefined || isPublishedIn(before, language) ? counted : otherLanguages;
    for (const change of await changesIn(language, before, after)) if (!broken.has(change.pointer)) list.push(change);
  }
  return { bump: counted.length > 0 ? "major" : diff.bump, changes: [...counted, ...diff.changes], otherLanguages };
}
