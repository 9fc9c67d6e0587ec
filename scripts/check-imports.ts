// Imports go one way, through each workspace's `exports`, and never in a circle at run time.
import { readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { stronglyConnected } from "@purlin/schema";
import { ts } from "ts-morph";
import { exportedFile, filesUnder, isTestFile, root, workspaces, type PnpmWorkspace } from "./workspaces.js";

interface Module {
  /** From the root, with forward slashes. */
  readonly path: string;
  readonly workspace: PnpmWorkspace;
  readonly text: string;
}

function modulesOf(workspace: PnpmWorkspace): Module[] {
  const names = filesUnder(join(root, workspace.folder, "src")).map((name) => name.replaceAll(sep, "/"));
  return names
    .filter((name) => /(?<!\.d)\.ts$/.test(name) && !isTestFile(name))
    .map((name) => posix.join(workspace.folder, "src", name))
    .map((path) => ({ path, workspace, text: readFileSync(join(root, path), "utf8") }));
}

/** Of `import`, `import()` and `require()`. */
function specifiersIn(code: string): string[] {
  return ts.preProcessFile(code, true, true).importedFiles.map(({ fileName }) => fileName);
}

function targetOf({ path }: Module, specifier: string): string | undefined {
  if (!specifier.startsWith(".")) return exportedFile(specifier);
  return posix.join(posix.dirname(path), specifier).replace(/\.js$/, ".ts");
}

function problemWith(module: Module, specifier: string): string | undefined {
  const { folder, name, dependencies = {} } = module.workspace;
  if (specifier.startsWith(".")) {
    return targetOf(module, specifier)?.startsWith(`${folder}/`) ? undefined : "leaves its workspace by a path";
  }
  const [target] = /^@purlin\/[\w-]+/.exec(specifier) ?? [];
  if (!target) return undefined;
  if (!dependencies[target]) return `is not among the dependencies of ${name}`;
  return exportedFile(specifier) ? undefined : `is not among the exports of ${target}`;
}

function wrongImports(module: Module): string[] {
  const problems = specifiersIn(module.text).flatMap((specifier) => {
    const problem = problemWith(module, specifier);
    return problem ? [`${module.path}: "${specifier}" ${problem}.`] : [];
  });
  // A path into the built package is an import too.
  const paths = [...module.text.matchAll(/packagePath\("dist\/([^"]*)"/g)].map(([, path = ""]) => path);
  const foreign = paths.filter((path) => !path.startsWith(`${module.workspace.folder}/`));
  return [...problems, ...foreign.map((path) => `${module.path}: dist/${path} is in another workspace.`)];
}

function circlesAmong(modules: readonly Module[]): string[] {
  const byPath = new Map(modules.map((module) => [module.path, module]));
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext };
  const loadedBy = (module: Module): Module[] => {
    // Compiling drops the imports of types, which may go round.
    const { outputText } = ts.transpileModule(module.text, { compilerOptions });
    return specifiersIn(outputText).flatMap((specifier) => byPath.get(targetOf(module, specifier) ?? "") ?? []);
  };
  const circles = stronglyConnected(modules, loadedBy).filter((group) => group.length > 1);
  return circles.map((group) =>
    ["These files import each other in a circle:", ...group.map(({ path }) => path)].join("\n  "),
  );
}

const modules = workspaces.flatMap(modulesOf);
for (const problem of [...modules.flatMap(wrongImports), ...circlesAmong(modules)]) {
  console.error(problem);
  process.exitCode = 1;
}
