import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { Language } from "@purlin/codegen";
import { didYouMean, packagePath } from "@purlin/support";
import { formatYaml } from "@purlin/support/yaml";
import { UserError } from "../error-codes.js";
import { languageNamed } from "../packages/languages.js";

export interface Template {
  readonly name: string;
  readonly description: string;
  /** A project has stacks. The others are packages that projects add. */
  readonly isProject: boolean;
  /** Of a program that is not for Node.js. Its files are in the folder `program-LANGUAGE`, and nowhere else. */
  readonly language?: Language;
}

export const TEMPLATES: readonly Template[] = [
  { name: "program", description: "A program that writes a file, and needs no cloud account", isProject: true },
  { name: "component", description: "A package of components, made of other resources", isProject: false },
  { name: "provider", description: "A provider of a new kind of resource", isProject: false },
];

function inLanguage(template: Template, language: Language): Template {
  if (language === "nodejs") return template;
  if (template.isProject) return { ...template, language, description: "A program that needs no cloud account" };
  throw new UserError(`The template ${template.name} is in TypeScript only.`, {
    code: "new/unknown-template",
    fix: `Leave out --language. Programs in any language can use what it makes, through \`purlin package add\`.`,
  });
}

export function findTemplate(name: string, language?: string): Template {
  // Those are Pulumi's names for its plain templates.
  const isLanguage = ["typescript", "python", "go"].includes(name);
  const template = TEMPLATES.find((candidate) => candidate.name === (isLanguage ? "program" : name));
  if (template) return inLanguage(template, languageNamed(language ?? (isLanguage ? name : "nodejs")));
  const names = TEMPLATES.map((candidate) => candidate.name);
  const general = `The templates are: ${names.join(", ")}. For a cloud, start from program and add its package.`;
  throw new UserError(`There is no template "${name}".`, {
    code: "new/unknown-template",
    fix: didYouMean(name, names) ?? general,
  });
}

function foldersOf({ name, isProject, language }: Template): string[] {
  return language ? [`${name}-${language}`] : ["common", ...(isProject ? [] : ["package"]), name];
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
  for (const part of foldersOf(template)) {
    const folder = packagePath("dist/packaging/templates", part);
    const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
    for (const file of paths.filter((path) => path.endsWith(".hbs"))) {
      const render = Handlebars.compile(readFileSync(join(folder, file), "utf8"), { noEscape: true, strict: true });
      // npm leaves .gitignore files out of a package.
      const name = file
        .replace(/\.hbs$/, "")
        .replace(/^_(?!_)/, ".")
        .replaceAll(sep, "/");
      files.set(name, render(facts, { helpers: { yaml } }));
    }
  }
  return files;
}
