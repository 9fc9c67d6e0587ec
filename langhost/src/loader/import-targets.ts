// What an import leads to, and who is to load it.
import { createRequire, isBuiltin } from "node:module";
import { extname, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { errorCode, type SourceLocation } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { hasImportCondition } from "./interop.js";
import { isPathSpecifier, type SourceTree } from "./source-tree.js";

export type ImportTarget =
  /** A file of the user's. */
  | { readonly kind: "own"; readonly file: string }
  /** Node's `require` loads it. */
  | { readonly kind: "required"; readonly specifier: string }
  /** Node's `import` loads it. */
  | { readonly kind: "native"; readonly specifier: string };

/** Nothing where the specifier leads nowhere. */
export function locateImport(tree: SourceTree, specifier: string, importer: string): ImportTarget | undefined {
  if (isBuiltin(specifier)) return { kind: "required", specifier };
  if (specifier.startsWith("data:")) return { kind: "native", specifier };
  const request = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  const fromEsModule = tree.isEsModule(importer);
  const own = tree.resolve(request, importer) ?? tree.resolveInPackage(request, importer, fromEsModule);
  if (own && tree.isOwn(own)) return { kind: "own", file: own };

  let file: string;
  try {
    file = createRequire(importer).resolve(request);
  } catch (error) {
    // A package that refuses `require` may still answer `import`.
    return errorCode(error) === "MODULE_NOT_FOUND" && !request.startsWith("#")
      ? undefined
      : { kind: "native", specifier };
  }
  const isEsPackage = extname(file) !== ".json" && tree.isEsModule(file);
  return isEsPackage || (fromEsModule && hasImportCondition(file))
    ? { kind: "native", specifier }
    : { kind: "required", specifier: request };
}

/** An import is carried out outside the importing module, whose frame is then not in the stack trace. */
export function importLocation(tree: SourceTree, specifier: string, importer: string): SourceLocation {
  const lines = tree.read(importer).split("\n");
  const index = lines.findIndex((line) => line.includes(`"${specifier}"`) || line.includes(`'${specifier}'`));
  return { file: relative(tree.projectDir, importer), line: index < 0 ? undefined : index + 1 };
}

export function missingImport(tree: SourceTree, specifier: string, importer: string): UserError {
  return new UserError(`Cannot find module "${specifier}".`, {
    code: "program/module-not-found",
    at: importLocation(tree, specifier, importer),
    fix: isPathSpecifier(specifier)
      ? undefined
      : "Install the package, or run `purlin install` if it is in package.json.",
  });
}
