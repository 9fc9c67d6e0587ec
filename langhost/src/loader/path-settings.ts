// `rootDirs` and `moduleSuffixes`. The compiler follows both when it looks for types, and neither changes its output.
import { dirname, join, relative, resolve } from "node:path";
import { UserError } from "../error-codes.js";
import { isInside } from "../files.js";
import type { Tsconfig } from "./tsconfig.js";

/** The same place in each of the other `rootDirs`. */
export function underOtherRoots(path: string, tsconfig: Tsconfig): string[] {
  const roots = (tsconfig.config.compilerOptions?.rootDirs ?? []).map((root) => resolve(dirname(tsconfig.path), root));
  const [home] = roots.filter((root) => isInside(root, path)).sort((left, right) => right.length - left.length);
  return home === undefined
    ? []
    : roots.filter((root) => root !== home).map((root) => join(root, relative(home, path)));
}

export function withSuffix(path: string, suffix: string): string {
  return path.replace(/(\.[cm]?[jt]sx?)?$/, (extension) => suffix + extension);
}

/** `plain` is the file that Node would load. Where that is not the one whose types count, neither is taken. */
export function suffixedFile(
  plain: string | undefined,
  tsconfig: Tsconfig,
  projectDir: string,
  fileWith: (suffix: string) => string | undefined,
): string | undefined {
  const suffixes = tsconfig.config.compilerOptions?.moduleSuffixes ?? [];
  const suffixed = suffixes.map(fileWith).find(Boolean);
  if (!suffixed || !plain || suffixed === plain) return suffixed;
  const [checked, run] = [suffixed, plain].map((file) => relative(projectDir, file));
  throw new UserError(`With "moduleSuffixes", an import has the types of ${checked}, but Node would run ${run}.`, {
    code: "program/tsconfig",
    at: { file: relative(projectDir, tsconfig.path) },
    fix: "Import the file that you mean by its full name, and remove the setting.",
  });
}
