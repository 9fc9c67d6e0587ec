import { realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { expectSameAsTsc } from "../../e2e/langhost/support/beside-tsc.js";
import { repoRoot } from "../../support/files.js";

describe.each([
  ["5", "test/node_modules/typescript"],
  ["7", "node_modules/typescript"],
])("with TypeScript %s, random module graphs run as they do after tsc", (_version, folder) => {
  const compiler = realpathSync(join(repoRoot, folder));

  test.each([
    ["Pulumi's template", "commonjs", { module: "commonjs", target: "es2016", strict: true }, ["ts"], false],
    ["isolated modules", "commonjs", { module: "nodenext", target: "es2022", isolatedModules: true }, ["ts"], false],
    ["ES modules that await", "module", { module: "nodenext", target: "es2022" }, ["ts", "mts"], true],
  ] as const)("%s", (_name, type, compilerOptions, extensions, awaits) => {
    expectSameAsTsc({ compiler, type, compilerOptions, extensions: [...extensions], awaits, graphs: 25, seed: 2 });
  });
});
