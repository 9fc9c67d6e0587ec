// What an installer is told about a package. pyproject.toml and the metadata of a wheel say the same.
import { Description, type PackageModel } from "@purlin/schema";
import { escapeControls } from "@purlin/support";
import { markdownFor } from "../text/markdown.js";
import { MARKDOWN_FILE } from "../text/prose.js";
import { defaultPackageName, distributionName, importName } from "./layout/index.js";
import { optionsOf } from "./options.js";
import { normalName, pythonVersion } from "./release-names.js";
import { RUNTIME_FLOOR } from "./requirements.js";

export interface Distribution {
  readonly name: string;
  readonly importName: string;
  /** In Python's form. */
  readonly version: string;
  readonly summary: string;
  readonly readme: string;
  readonly requiresPython: string;
  readonly dependencies: readonly string[];
  readonly keywords: readonly string[];
  readonly license: string | undefined;
  readonly urls: Readonly<Record<string, string>>;
}

/** A package that only a `$ref` names is not listed, so that no installer fetches a name that nobody wrote. */
function dependenciesOf(model: PackageModel): string[] {
  const listed = (model.spec.dependencies ?? []).map(({ name, version, parameterization }) => {
    const wanted = parameterization ?? { name, version };
    const other = model.references.find((reference) => reference.name === wanted.name);
    // A version with a plus sign cannot be a lower bound.
    const floor = wanted.version && `>=${pythonVersion(wanted.version).replace(/\+.*/, "")}`;
    return [other ? distributionName(other) : defaultPackageName(wanted.name), floor ?? ""] as const;
  });
  const { pulumi = "<4.0.0", ...required } = optionsOf(model).requires ?? {};
  const runtime = [`>=${RUNTIME_FLOOR}`, pulumi.trim()].filter(Boolean).join(",");
  const all = [...listed, ...Object.entries(required), ["pulumi", runtime] as const];
  return [...new Map(all.map(([name, range]) => [normalName(name), name + range])).values()].sort();
}

function readmeOf(model: PackageModel): string {
  const markdown = (text = ""): string =>
    markdownFor(new Description(text), { languages: ["python"], medium: MARKDOWN_FILE });
  const { displayName, description, attribution } = model.spec;
  const usage = ["```python", `import ${importName(model)}`, "```"].join("\n");
  const parts = [`# ${markdown(displayName) || model.name}`, markdown(description), usage, markdown(attribution)];
  return `${(optionsOf(model).readme || parts.filter(Boolean).join("\n\n")).trimEnd()}\n`;
}

function oneLine(text: string | undefined): string | undefined {
  return escapeControls(text?.trim().split(/[\r\n\u0085\u2028\u2029]/, 1)[0] ?? "") || undefined;
}

export function distributionOf(model: PackageModel, version: string | undefined): Distribution {
  const { spec } = model;
  const urls = Object.entries({ Homepage: oneLine(spec.homepage), Repository: oneLine(spec.repository) });
  return {
    name: distributionName(model),
    importName: importName(model),
    version: pythonVersion(version ?? "0.0.0"),
    summary: oneLine(spec.description) ?? `The SDK of the provider ${model.name}`,
    readme: readmeOf(model),
    requiresPython: optionsOf(model).pythonRequires || ">=3.9",
    dependencies: dependenciesOf(model),
    keywords: (spec.keywords ?? []).flatMap((keyword) => oneLine(keyword) ?? []),
    license: oneLine(spec.license),
    urls: Object.fromEntries(urls.filter((entry): entry is [string, string] => /^https?:\/\//.test(entry[1] ?? ""))),
  };
}
