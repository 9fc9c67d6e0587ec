// Imports go one way: a workspace may import only the workspaces that its package.json lists.
import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { filesUnder, isTestFile, root, workspaces } from "./workspaces.js";

const SPECIFIERS = /(?:^(?:import|export|\})[^\n"`]*|\bimport\()"([^"\n]+)"[;)]/gm;

function workspaceOf(file: string, specifier: string): string | undefined {
  if (specifier.startsWith(".")) return relative(root, resolve(dirname(file), specifier)).split(sep)[0];
  return /^@purlin\/([\w-]+)/.exec(specifier)?.[1];
}

function checkWorkspace(workspace: string): string[] {
  const manifest = JSON.parse(readFileSync(join(root, workspace, "package.json"), "utf8")) as {
    dependencies?: Record<string, string>;
  };
  const source = join(root, workspace, "src");
  const problems: string[] = [];
  for (const name of filesUnder(source)) {
    if (!name.endsWith(".ts") || isTestFile(name)) continue;
    const file = join(source, name);
    for (const [, specifier = ""] of readFileSync(file, "utf8").matchAll(SPECIFIERS)) {
      const target = workspaceOf(file, specifier);
      if (target === undefined || target === workspace) continue;
      if (!manifest.dependencies?.[`@purlin/${target}`]) {
        problems.push(`${relative(root, file)}: ${workspace} may not import ${target}.`);
      } else if (specifier.startsWith(".")) {
        problems.push(`${relative(root, file)}: import ${target} as "@purlin/${target}".`);
      }
    }
  }
  return problems;
}

for (const problem of workspaces.flatMap(checkWorkspace)) {
  console.error(problem);
  process.exitCode = 1;
}
