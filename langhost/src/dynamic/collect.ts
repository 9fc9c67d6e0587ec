// Gathers the files of the running program, so that it can be run again when they are gone.
import { isBuiltin } from "node:module";
import { extname } from "node:path";
import { portableRelative } from "@purlin/support";
import { constEnumMembers } from "../compile/scan.js";
import { isInside } from "../files.js";
import { Module } from "../loader/node-internals.js";
import { isDeclaration, isTypeScript, type SourceTree, type StoredFile } from "../loader/source-tree.js";
import { nearestPackage } from "../manifest.js";

const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n$]+)["'`]/g;
const CODE = /\.([cm]?[jt]s|tsx|json)$/;

/** A generated SDK is no part of the program even when it is imported by its path, and it can be huge. */
function isSource(tree: SourceTree, file: string): boolean {
  if (!CODE.test(file) || !tree.isOwn(file)) return false;
  const owner = nearestPackage(file);
  return !owner?.manifest.pulumi?.resource || isInside(owner.folder, tree.projectDir);
}

/** A file of declarations never runs, but the values of its `const enum`s are written into the code that does. */
function declaredEnums(tree: SourceTree, specifier: string, importer: string): string | undefined {
  const file = isTypeScript(importer) ? tree.typesFor(specifier, importer) : undefined;
  return file && isDeclaration(file) && constEnumMembers(tree.read(file)).length > 0 ? file : undefined;
}

function ownImports(tree: SourceTree, file: string, text: string): [string, string][] {
  if (extname(file) === ".json") return [];
  const specifiers = new Set([...text.matchAll(SPECIFIER)].map((match) => match[1]!));
  return [...specifiers].flatMap((specifier): [string, string][] => {
    if (isBuiltin(specifier)) return [];
    const target = tree.resolve(specifier, file) ?? declaredEnums(tree, specifier, file);
    return target && isSource(tree, target) ? [[specifier, target]] : [];
  });
}

/** Those that a computed `require` or `import()` has loaded, which no scan of the text finds. */
function loadedFiles(tree: SourceTree, entry: string): string[] {
  const home = nearestPackage(entry)?.folder;
  const isPart = (file: string): boolean => isTypeScript(file) || nearestPackage(file)?.folder === home;
  return Object.keys(Module._cache).filter((file) => isSource(tree, file) && isPart(file));
}

/** Packages are left out: they are loaded from the project's `node_modules` when the time comes. */
export function collectFiles(tree: SourceTree, entry: string): Record<string, StoredFile> {
  const portable = (file: string): string => portableRelative(tree.projectDir, file);
  const found = new Set([entry, ...loadedFiles(tree, entry)]);
  const files: [string, StoredFile][] = [];
  for (const file of found) {
    const text = tree.read(file);
    const imports = ownImports(tree, file, text);
    for (const [, target] of imports) found.add(target);
    const portableImports = Object.fromEntries(imports.map(([specifier, target]) => [specifier, portable(target)]));
    files.push([portable(file), { text, isEsModule: tree.isEsModule(file), imports: portableImports }]);
  }
  return Object.fromEntries(files.sort(([left], [right]) => (left < right ? -1 : 1)));
}

/** The user's files in a constructor's stack trace, apart from the frames of the resource's own classes. */
export function callersIn(trace: string, kind: string, tree: SourceTree): string[] {
  const frames = trace.split("\n").slice(1);
  const outer = frames.slice(frames.findIndex((frame) => frame.includes(`at new ${kind} (`)) + 1);
  const files = outer.flatMap((frame) => /^\s+at (?:async )?(?:[^/\\]*? \()?(.+):\d+:\d+\)?$/.exec(frame)?.[1] ?? []);
  const own = files.filter((file) => !file.startsWith("node:") && tree.isOwn(file));
  return [...new Set(own)].map((file) => portableRelative(tree.projectDir, file));
}
