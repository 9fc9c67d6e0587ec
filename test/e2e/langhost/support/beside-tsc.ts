import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { linkPackage, repoRoot, scratch, writeFiles } from "../../../support/files.js";
import { moduleGraphs, type GraphKind } from "./module-graphs.js";

export interface Comparison extends GraphKind {
  /** The folder of the project's `typescript`. */
  compiler: string;
  type: "commonjs" | "module";
  compilerOptions: object;
  graphs: number;
  seed: number;
  node?: string;
}

const GLOBALS = "declare const log: any, see: any, later: any, tick: any, mark: any;";

/** All graphs go into one project, so that each side starts once. */
export function expectSameAsTsc({
  compiler,
  type,
  compilerOptions,
  graphs,
  seed,
  node = process.execPath,
  ...kind
}: Comparison) {
  const dir = scratch();
  const samples = fc.sample(moduleGraphs(kind), { numRuns: graphs, seed });
  const options = { experimentalDecorators: true, emitDecoratorMetadata: true, outDir: "out", rootDir: ".", types: [] };
  writeFiles(dir, {
    "package.json": JSON.stringify({ type, devDependencies: { typescript: "*" } }),
    "tsconfig.json": JSON.stringify({ compilerOptions: { ...options, lib: ["es2020"], ...compilerOptions } }),
    "globals.d.ts": GLOBALS,
  });
  for (const [index, files] of samples.entries()) writeFiles(join(dir, `g${index}`), files);
  linkPackage(dir, "typescript", compiler);

  const run = (folder: string, main: string, env = {}): string[][] => {
    const entries = samples.map((_files, index) => join(dir, folder, `g${index}`, main));
    const script = join(import.meta.dirname, "run-graphs.cjs");
    return JSON.parse(execFileSync(node, ["--no-warnings", script, ...entries], { cwd: dir, env, encoding: "utf8" }));
  };
  const ours = run(".", "main.ts", { LOADER: join(repoRoot, "dist/langhost/src/loader/index.js") });
  // It emits in spite of type errors, such as a variable that is read too early.
  spawnSync(process.execPath, [join(compiler, "bin/tsc")], { cwd: dir });
  const theirs = run("out", "main.js");
  for (const [index, files] of samples.entries()) {
    const listing = Object.entries(files).map(([name, text]) => `// ${name}\n${text}`);
    expect(ours[index], listing.join("\n\n")).toEqual(theirs[index]);
  }
  const finished = theirs.filter((lines) => lines.at(-1)?.startsWith("failed") === false);
  expect(finished.length).toBeGreaterThan(graphs / 2);
}
