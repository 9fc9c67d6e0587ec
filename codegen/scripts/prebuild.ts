import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import Handlebars from "handlebars";

const PARTS = ["environment", "values", "package", "live-config", "resources", "renames", "functions"];

/** Joins src/nodejs/runtime into the text of utilities.js, so that the code of generated packages is typed and linted. */
function buildRuntime(): void {
  const sources = PARTS.map((name) => readFileSync(join(__dirname, `../src/nodejs/runtime/${name}.ts`), "utf8"));
  const joined = sources.join("\n").replace(/^import [^;]+;$/gm, "");
  const { code } = transformSync(joined, { loader: "ts", target: "es2021" });
  const names = [...code.matchAll(/^export (?:async )?function (\w+)/gm)].map((match) => match[1]);
  const functions = code.replace(/^export /gm, "").replace(/^}\n/gm, "}\n\n");
  const text = functions + names.map((name) => `exports.${name} = ${name};\n`).join("");
  writeFileSync(join(__dirname, "../src/nodejs/code/runtime.built.js"), `exports.RUNTIME = ${JSON.stringify(text)};\n`);
}

/** Generated Python packages carry these files as they are, so that they are typed and linted as source. */
function buildPythonRuntime(): void {
  const folder = join(__dirname, "../src/python/runtime");
  const paths = ["_utilities.py", ...readdirSync(join(folder, "_runtime")).map((name) => `_runtime/${name}`)];
  const sources = paths.filter((path) => path.endsWith(".py")).sort();
  const files = sources.map((path) => [path, readFileSync(join(folder, path), "utf8").replaceAll("\r\n", "\n")]);
  writeFileSync(`${folder}.built.js`, `exports.RUNTIME_FILES = ${JSON.stringify(files)};\n`);
}

function buildReadme(): void {
  const source = readFileSync(join(__dirname, "readme.md.hbs"), "utf8").replaceAll("\r\n", "\n");
  const compiled = Handlebars.precompile(source, { noEscape: true }) as string;
  const code = `exports.renderReadme = require("handlebars/runtime").template(${compiled});\n`;
  writeFileSync(join(__dirname, "../src/nodejs/readme.built.js"), code);
}

export function prebuild(): void {
  buildRuntime();
  buildPythonRuntime();
  buildReadme();
}
