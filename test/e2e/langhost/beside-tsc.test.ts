import { realpathSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { expectSameAsTsc } from "./support/beside-tsc.js";

const compiler = realpathSync(join(repoRoot, "node_modules/typescript"));

test.each([
  ["commonjs", { module: "commonjs", target: "es2020" }, false],
  ["module", { module: "nodenext", target: "es2022" }, true],
] as const)("random module graphs of type %s run as they do after tsc", (type, compilerOptions, awaits) => {
  expectSameAsTsc({ compiler, type, compilerOptions, extensions: ["ts"], awaits, graphs: 10, seed: 1 });
});
