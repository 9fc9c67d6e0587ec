import { realpath, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, posix, resolve } from "node:path";
import { packagePath, requirePackageFiles } from "@purlin/support";
import type * as Esbuild from "esbuild";
import { RunError } from "../../errors.js";
import { warn } from "../../log/index.js";
import { mergingCopies, withoutLayout } from "./copies.js";
import { concernsUser, describeMessages, isComputedImport } from "./messages.js";
import { problemsWith, type BundleOptions } from "./options.js";
import { fileNameOf, settingsFor } from "./settings.js";
import { Sources } from "./sources.js";

type Built = Esbuild.BuildResult<{ write: false }>;

/** esbuild cannot run from inside a bundle, such as that of an application with inline programs. */
function loadEsbuild(): typeof Esbuild {
  return createRequire(packagePath("package.json"))("esbuild") as typeof Esbuild;
}

function cannotBundle(entry: string, problems: readonly string[]): RunError {
  return new RunError([`The bundle of ${entry} cannot be made.`, ...problems].join("\n"));
}

async function findEntry(entry: string, folder: string): Promise<string> {
  if (typeof entry !== "string") throw new RunError("A Bundle takes the path of a file as a plain string.");
  const file = resolve(folder, entry);
  const found = await stat(file).catch(() => undefined);
  if (found?.isFile()) return realpath(file);
  const problem = found ? "It is a folder. Name the handler's file in it." : "There is no such file.";
  const fix = "For a file beside the one that declares the bundle, pass path.join(__dirname, NAME).";
  throw cannotBundle(entry, [`${problem} A relative path starts at ${folder}.`, ...(found ? [] : [fix])]);
}

async function buildWithoutCopies(file: string, options: BundleOptions, sources: Sources): Promise<Built> {
  const { build } = loadEsbuild();
  const settings = settingsFor(file, options);
  const first = await build({ ...settings, plugins: [...settings.plugins, sources.plugin] });
  const merging = mergingCopies(first.metafile, sources.digests, settings.absWorkingDir, file);
  return merging ? build({ ...settings, plugins: [merging, ...settings.plugins, sources.plugin] }) : first;
}

function portableSourceMap(text: string): string {
  const map = JSON.parse(text) as { sources: string[] };
  return JSON.stringify({ ...map, sources: map.sources.map(withoutLayout) });
}

function membersOf({ outputFiles }: Built, name: string, digest: string): Record<string, string> {
  const textOf = (ending: string): string | undefined => outputFiles.find(({ path }) => path.endsWith(ending))?.text;
  // With the digest, an edit is a change even where it leaves the code as it was.
  const code = `${textOf(".js")}// sources: ${digest}\n`;
  const map = textOf(".js.map");
  if (map === undefined) return { [name]: code };
  const link = `//# sourceMappingURL=${posix.basename(name)}.map\n`;
  return { [name]: code + link, [`${name}.map`]: portableSourceMap(map) };
}

/** The texts of the bundle, by their names in the archive. A relative `entry` starts at `folder`. */
export async function buildBundle(
  entry: string,
  options: BundleOptions,
  folder: string,
): Promise<Record<string, string>> {
  const file = await findEntry(entry, folder);
  const problems = problemsWith(options);
  if (problems.length > 0) throw cannotBundle(entry, problems);

  requirePackageFiles("Making a Bundle", folder);
  const sources = new Sources(options.loader);
  const built = await buildWithoutCopies(file, options, sources).catch((error: Partial<Esbuild.BuildFailure>) => {
    throw error.errors ? cannotBundle(entry, describeMessages(error.errors, dirname(file), folder)) : error;
  });
  if (built.outputFiles.some(({ path }) => path.endsWith(".css"))) {
    throw cannotBundle(entry, [
      'It imports a style sheet. To get its text, set the option `loader` to { ".css": "text" }.',
    ]);
  }
  const warnings = built.warnings.filter(concernsUser);
  // What a computed name leads to is not in the archive, unless these options say that it is provided for.
  const unfollowed = options.files || options.external ? [] : warnings.filter(isComputedImport);
  if (unfollowed.length > 0) throw cannotBundle(entry, describeMessages(unfollowed, dirname(file), folder));
  for (const warning of describeMessages(warnings, dirname(file), folder)) void warn(warning);

  const members = membersOf(built, fileNameOf(options), sources.digest);
  const taken = Object.keys(options.files ?? {}).find((name) => Object.hasOwn(members, name));
  if (taken) throw cannotBundle(entry, [`The option "files" has ${taken}, which is the bundle's own.`]);
  return members;
}
