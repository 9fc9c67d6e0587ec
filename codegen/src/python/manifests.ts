// The files that make an SDK a Python project.
import type { PackageModel } from "@purlin/schema";
import { pluginManifest } from "../analysis/plugin.js";
import type { GeneratedFiles } from "../target.js";
import { distributionOf, type Distribution } from "./distribution.js";
import { optionsOf } from "./options.js";
import { HEADER, scalar } from "./syntax.js";

function tomlText(text: string): string {
  // TOML's escapes are Python's, but it has none for half of a surrogate pair.
  return scalar(Buffer.from(text).toString());
}

function tomlList(texts: readonly string[]): string {
  return `[${texts.map(tomlText).join(", ")}]`;
}

function projectTable(distribution: Distribution): string[] {
  const { name, version, summary, requiresPython, dependencies, keywords, license, urls } = distribution;
  return [
    "[project]",
    `name = ${tomlText(name)}`,
    `version = ${tomlText(version)}`,
    `description = ${tomlText(summary)}`,
    'readme = "README.md"',
    `requires-python = ${tomlText(requiresPython)}`,
    `dependencies = ${tomlList(dependencies)}`,
    ...(keywords.length > 0 ? [`keywords = ${tomlList(keywords)}`] : []),
    ...(license ? [`license = { text = ${tomlText(license)} }`] : []),
    ...Object.entries(urls).map(([label, url]) => `urls.${label} = ${tomlText(url)}`),
  ];
}

/** Flit leaves nothing in the folder, and type checkers can follow its editable installs. */
function flitTables({ importName }: Distribution): string[] {
  const system = ["[build-system]", 'requires = ["flit_core>=3.4"]', 'build-backend = "flit_core.buildapi"'];
  return [...system, "", "[tool.flit.module]", `name = ${tomlText(importName)}`];
}

function setuptoolsTables({ importName }: Distribution): string[] {
  return [
    "[build-system]",
    'requires = ["setuptools>=64"]',
    'build-backend = "setuptools.build_meta"',
    "",
    "[tool.setuptools]",
    'package-dir = { "" = "." }',
    `packages.find.include = ${tomlList([importName, `${importName}.*`])}`,
    'package-data = { "*" = ["*.pyi", "*.json", "py.typed"] }',
  ];
}

export function manifestFiles(model: PackageModel, version: string | undefined): GeneratedFiles {
  const distribution = distributionOf(model, version);
  const hasSetupScript = optionsOf(model).pyproject?.enabled === false;
  const build = hasSetupScript ? setuptoolsTables(distribution) : flitTables(distribution);
  const files: GeneratedFiles = new Map([
    ["pyproject.toml", [HEADER, ...projectTable(distribution), "", ...build, ""].join("\n")],
    ["README.md", distribution.readme],
    [`${distribution.importName}/pulumi-plugin.json`, pluginManifest(model, version)],
  ]);
  if (hasSetupScript) files.set("setup.py", `${HEADER}\nfrom setuptools import setup  # type: ignore\n\nsetup()\n`);
  return files;
}
