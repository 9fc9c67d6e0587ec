import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { SettingsFile } from "@purlin/project";
import { backUpFile, readIfPresent, replaceFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { portabilityNotice, portableSpec, type PortableSpec } from "./portable-spec.js";
import { aliasSpec, ownSpec, toolSpec } from "./runtime-link.js";
import { renderTemplate, type Template } from "./templates.js";

export interface ScaffoldOptions {
  readonly template: Template;
  /** Absolute. It is made if need be. */
  readonly dir: string;
  readonly name: string;
  readonly description?: string;
  /** Replace files that are in the way, and keep a copy of each. */
  readonly force?: boolean;
  readonly notice?: (message: string) => void;
}

const PROJECT_NAME = /^[\w.-]{1,100}$/;
const PACKAGE_NAME = /^[a-z][a-z\d]*(-[a-z\d]+)*$/;
const TEST_SCRIPT = "tsx --test index.test.ts";
const SCOPE = /^@[a-z\d][a-z\d._-]*\//;
/** The user's own version of these serves as well as ours. */
const KEPT_FILES = new Set([".gitignore", "tsconfig.json", "README.md", ".github/workflows/release.yml"]);

/** A valid name made from the folder's. */
export function suggestName(template: Template, dir: string): string {
  const folder = basename(dir)
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "");
  if (template.isProject && PROJECT_NAME.test(folder)) return folder;
  const words = folder.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const name = words.join("-").replace(/^[\d-]+/, "");
  return name.slice(0, 100) || `my-${template.name}`;
}

function checkName({ template, name }: ScaffoldOptions): void {
  const bare = name.replace(SCOPE, "");
  if ((template.isProject ? PROJECT_NAME : PACKAGE_NAME).test(bare) && !/^(pulumi|purlin|\.+)$/.test(bare)) return;
  const rule = template.isProject
    ? "Use up to 100 letters, digits, dots, hyphens and underscores"
    : "Use small letters, digits and hyphens, starting with a letter";
  throw new UserError(`"${name}" cannot be the name of a ${template.name}.`, {
    code: "new/bad-name",
    fix: `${rule}, and neither pulumi nor purlin. A scope such as @acme/ may come first.`,
  });
}

function devDependencies({ isProject }: Template, purlinSpec: string): Record<string, string> {
  return {
    // The Pulumi CLI starts programs and plugins through a package of this name.
    "@pulumi/pulumi": aliasSpec(purlinSpec),
    "@types/node": toolSpec("@types/node"),
    ...(isProject ? {} : { "ts-morph": toolSpec("ts-morph") }),
    tsx: toolSpec("tsx"),
  };
}

function newManifest({ template, name, description }: ScaffoldOptions, purlinSpec: string): object {
  return {
    name: name.toLowerCase().replace(/^[._]+/, ""),
    ...(template.isProject ? { private: true } : { version: "0.1.0", description }),
    scripts: { test: TEST_SCRIPT },
    dependencies: { purlin: purlinSpec },
    devDependencies: devDependencies(template, purlinSpec),
  };
}

function listedPackages({ value }: SettingsFile): Record<string, unknown> {
  return { ...(value.dependencies as object), ...(value.devDependencies as object) };
}

/** `npm install` has often made a package.json already. All that it says stays. */
async function extendManifest(
  file: SettingsFile,
  { template, name }: ScaffoldOptions,
  purlinSpec: string,
): Promise<void> {
  const { scripts, ...manifest } = file.value;
  const listed = listedPackages(file);
  if (!("purlin" in listed)) file.set(["dependencies", "purlin"], purlinSpec);
  for (const [tool, range] of Object.entries(devDependencies(template, purlinSpec))) {
    if (!(tool in listed)) file.set(["devDependencies", tool], range);
  }
  const test = (scripts as { test?: string } | undefined)?.test;
  if (test === undefined || test.includes("no test specified")) file.set(["scripts", "test"], TEST_SCRIPT);
  if (!template.isProject && !manifest["name"]) file.set(["name"], name);
  if (!template.isProject && !manifest["version"]) file.set(["version"], "0.1.0");
  await file.save();
}

function choosePurlin(manifest: SettingsFile, dir: string): PortableSpec {
  const { purlin } = listedPackages(manifest);
  return typeof purlin === "string" ? { spec: purlin } : portableSpec(ownSpec(), dir);
}

/** Gives the names of the files that it made. */
async function writeManifest(manifest: SettingsFile, options: ScaffoldOptions): Promise<string[]> {
  const { dir } = options;
  const { spec, copy } = choosePurlin(manifest, dir);
  const made: string[] = [];
  if (copy && !existsSync(join(dir, copy.to))) {
    mkdirSync(dirname(join(dir, copy.to)), { recursive: true });
    copyFileSync(copy.from, join(dir, copy.to));
    made.push(copy.to);
  }
  if (manifest.exists) {
    await extendManifest(manifest, options, spec);
  } else {
    mkdirSync(dir, { recursive: true });
    replaceFile(manifest.path, `${JSON.stringify(newManifest(options, spec), undefined, 2)}\n`);
    made.push("package.json");
  }
  const notice = portabilityNotice(spec, dir);
  if (notice) options.notice?.(notice);
  return made;
}

/** A provider is named by its package.json, which may be there already. */
function namesFor({ template, name }: ScaffoldOptions, { value }: SettingsFile): { name: string; npmName: string } {
  const npmName = !template.isProject && typeof value.name === "string" && value.name ? value.name : name;
  const chosen = template.isProject ? undefined : (value.pulumi as { name?: string } | undefined)?.name;
  return { npmName, name: chosen ?? npmName.replace(SCOPE, "") };
}

/** Writes a template into a folder, or nothing if a file is in the way. Gives the names of the files written. */
export async function scaffold(requested: ScaffoldOptions): Promise<string[]> {
  const options = { ...requested, description: requested.description || requested.template.description };
  const { template, dir, description, force } = options;
  checkName(options);
  const manifest = SettingsFile.read(join(dir, "package.json"));
  const files = await renderTemplate(template, { ...namesFor(options, manifest), description });
  const present = [...files.keys()].filter((file) => existsSync(join(dir, file)));
  const inTheWay = present.filter((file) => !KEPT_FILES.has(file));
  if (inTheWay.length > 0 && !force) {
    throw new UserError(`${dir} already has ${inTheWay.join(" and ")}.`, {
      code: "new/files-in-the-way",
      fix: "Pass --dir with a new folder, or --force to replace what is there and keep it as .bak.",
    });
  }
  for (const file of present) if (KEPT_FILES.has(file)) files.delete(file);
  const manifestFiles = template.language ? [] : await writeManifest(manifest, options);
  for (const [file, text] of files) {
    const path = join(dir, file);
    if (inTheWay.includes(file) && readIfPresent(path)?.toString() !== text) {
      const backup = backUpFile(path)!;
      options.notice?.(`What ${file} held is now in ${basename(backup)}.`);
    }
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, text);
  }
  return [...files.keys(), ...manifestFiles].sort();
}
