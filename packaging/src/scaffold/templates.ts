import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { didYouMean, packagePath } from "@purlin/support";
import { formatYaml } from "@purlin/support/yaml";
import { UserError } from "../error-codes.js";

export interface Template {
  readonly name: string;
  readonly description: string;
  /** A project has stacks. The others are packages that projects add. */
  readonly isProject: boolean;
}

export const TEMPLATES: readonly Template[] = [
  { name: "program", description: "A program that writes a file, and needs no cloud account", isProject: true },
  { name: "component", description: "A package of components, made of other resources", isProject: false },
  { name: "provider", description: "A provider of a new kind of resource", isProject: false },
];

export function findTemplate(name: string): Template {
  // That is Pulumi's name for its plain template.
  const wanted = name === "typescript" ? "program" : name;
  const template = TEMPLATES.find((candidate) => candidate.name === wanted);
  if (template) return template;
  const names = TEMPLATES.map((candidate) => candidate.name);
  const general = `The templates are: ${names.join(", ")}. For a cloud, start from program and add its package.`;
  throw new UserError(`There is no template "${name}".`, {
    code: "new/unknown-template",
    fix: didYouMean(name, names) ?? general,
  });
}

/** The template's files by name, but for package.json. */
export async function renderTemplate(
  template: Template,
  values: { readonly name: string; readonly npmName: string; readonly description: string },
): Promise<Map<string, string>> {
  const { default: Handlebars } = await import("handlebars");
  const yaml = (text: string): string => formatYaml(text, { blockText: false }).trimEnd();
  const files = new Map<string, string>();
  const facts = { ...values, isProvider: template.name === "provider", isScoped: values.npmName.startsWith("@") };
  for (const part of ["common", ...(template.isProject ? [] : ["package"]), template.name]) {
    const folder = packagePath("dist/packaging/templates", part);
    const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
    for (const file of paths.filter((path) => path.endsWith(".hbs"))) {
      const render = Handlebars.compile(readFileSync(join(folder, file), "utf8"), { noEscape: true, strict: true });
      // npm leaves .gitignore files out of a package.
      const name = file
        .replace(/\.hbs$/, "")
        .replace(/^_/, ".")
        .replaceAll(sep, "/");
      files.set(name, render(facts, { helpers: { yaml } }));
    }
  }
  return files;
}
