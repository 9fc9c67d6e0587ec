// A `require` and a `replace` in the go.mod of the program.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { asLocalModule, goImportLine, isImportPath } from "@purlin/codegen/go";
import { SettingsFile } from "@purlin/project";
import { ancestors, portableRelative, type Env } from "@purlin/support";
import { editFile } from "@purlin/support/files";
import { findExecutable, runSupervised, type FinishedProcess } from "@purlin/support/processes";
import { UserError } from "../../error-codes.js";
import { GoMod, type Replacement } from "../../go/go-mod.js";
import { folderOf, type Entry, type Place } from "../entries.js";
import type { WrittenSdk } from "../write-sdk.js";
import type { Linker } from "./linker.js";

const RUNTIME = "github.com/pulumi/pulumi/sdk/v3";

function findGoMod({ owner }: Entry): string | undefined {
  const { main } = SettingsFile.read(owner.file).value;
  const start = resolve(owner.dir, typeof main === "string" ? main : ".");
  return ancestors(start)
    .map((folder) => join(folder, "go.mod"))
    .find((file) => existsSync(file));
}

function goModOf(entry: Entry): string {
  const file = findGoMod(entry);
  if (file) return file;
  throw new UserError("The Go program has no go.mod.", {
    code: "package/no-owner",
    at: { file: entry.owner.file },
    fix: "Run `go mod init NAME` in its folder first.",
  });
}

function leadsTo(entry: Entry, file: string, { target }: Replacement): boolean {
  return resolve(dirname(file), target) === folderOf(entry);
}

function editGoMod(file: string, change: (goMod: GoMod) => void): void {
  editFile(file, (bytes) => {
    const goMod = new GoMod(String(bytes));
    const before = goMod.text();
    change(goMod);
    return goMod.text() === before ? undefined : goMod.text();
  });
}

function forget(goMod: GoMod, { module }: Replacement): void {
  goMod.drop("replace", module);
  goMod.drop("require", module);
}

/** Go accepts only a version of the major one that the module's path names. Under `replace` it means nothing more. */
function requiredVersion(module: string, version = ""): string {
  const major = /\/v(\d+)$/.exec(module)?.[1];
  const fits = major ? version.startsWith(`${major}.`) : /^[01]\./.test(version);
  return `v${fits ? version.replace(/\+.*/, "") : `${major ?? 0}.0.0`}`;
}

function link(entry: Entry, sdk: WrittenSdk): string {
  const file = goModOf(entry);
  const module = GoMod.read(join(sdk.folder, "go.mod"))!.module!;
  const path = portableRelative(dirname(file), sdk.folder);
  editGoMod(file, (goMod) => {
    for (const replacement of goMod.replacements) {
      const [isHere, isNamesake] = [leadsTo(entry, file, replacement), replacement.module === module];
      if (isHere !== isNamesake) forget(goMod, replacement);
    }
    goMod.require(module, requiredVersion(module, sdk.version));
    if (goMod.replacements.some((replacement) => replacement.module === module)) return;
    goMod.append("replace", module, "=>", path.startsWith("../") ? path : `./${path}`);
  });
  return dirname(file);
}

/** Completes go.mod and go.sum. `go mod tidy` would drop a package that the program does not import yet. */
async function fetchNeeds(cwd: string, { packageName }: WrittenSdk, { env }: Place): Promise<boolean> {
  const tool = findExecutable("go", env);
  if (!tool) return false;
  const load = (words: string[], more: Env = {}): Promise<FinishedProcess> => {
    const args = ["list", "-mod=mod", "-deps", "-f", "{{/* silent */}}", ...words];
    return runSupervised(tool, args, { cwd, env: { ...env, GOWORK: "off", ...more } });
  };
  const fetched = await load([`${packageName}/...`, `${RUNTIME}/go/pulumi/config`]);
  // Go lists indirect modules only for the program's own imports, some of which may name packages not added yet.
  await load(["-e", "./..."], { GOPROXY: "off" });
  return fetched.code === 0;
}

export const go: Linker = {
  renamed(model, name) {
    if (!isImportPath(name)) {
      const fix = "Write it like example.com/terraform/random.";
      throw new UserError(`"${name}" is not a valid import path.`, { code: "package/invalid-name", fix });
    }
    const options = { ...(model.language.go as object), importBasePath: name, modulePath: name };
    return { ...model, language: { ...model.language, go: options } };
  },
  adapted: asLocalModule,
  check(entry, others, { packageName, force }) {
    const file = goModOf(entry);
    const rival = GoMod.read(file)!.replacements.find((replacement) => {
      const rest =
        `${packageName}/`.startsWith(`${replacement.module}/`) && packageName.slice(replacement.module.length);
      return rest !== false && /^(\/go)?(\/[^/]+)?$/.test(rest) && !leadsTo(entry, file, replacement);
    });
    const holder = rival && others.find((other) => leadsTo(other, file, rival));
    if (!rival || (force && !holder)) return;
    const otherwise = holder ? `run \`purlin package rm ${holder.name}\` first` : "--force to replace it";
    throw new UserError(`${rival.module} is replaced by ${rival.target} already.`, {
      code: "package/name-taken",
      at: { file },
      fix: `Pass --name with another import path, or ${otherwise}.`,
    });
  },
  async add(entry, sdk, place) {
    const dir = link(entry, sdk);
    const isComplete = await fetchNeeds(dir, sdk, place);
    if (existsSync(join(dir, "vendor", "modules.txt"))) place.log("Run `go mod vendor` once the program imports it.");
    return isComplete ? [] : [RUNTIME];
  },
  async restore(entry, sdk) {
    link(entry, sdk);
  },
  async remove(entry) {
    const file = findGoMod(entry);
    if (!file) return;
    editGoMod(file, (goMod) => {
      for (const replacement of goMod.replacements) if (leadsTo(entry, file, replacement)) forget(goMod, replacement);
    });
  },
  importLine: async (model) => goImportLine(model),
};
