// An editable install, listed in requirements.txt or pyproject.toml. So generating it again needs no install.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { LANGUAGES, normalName } from "@purlin/codegen";
import { openPythonEnvironment, type OutputSink, type PythonEnvironment } from "@purlin/langhost";
import { PLUGIN_PROJECT_FILE } from "@purlin/plugins";
import { loadProject } from "@purlin/project";
import { decodeText, encodeText, Excerpt, isObject, isUserError, type Env } from "@purlin/support";
import { editFile, readIfPresent } from "@purlin/support/files";
import { UserError } from "../../error-codes.js";
import { isLineFor, isLineNaming, linesOf, pyprojectLinks } from "../../python/requirements.js";
import { pyprojectNames, withLineFor, withoutLines } from "../../python/requirements.js";
import { folderOf, type Entry } from "../entries.js";
import { sdkIdentity } from "../identity.js";
import type { WrittenSdk } from "../write-sdk.js";
import type { Linker } from "./linker.js";

const SHOWN_OUTPUT_CHARACTERS = 3000;

/** One added package among the packages of its project. */
class Listing {
  private readonly path: string;
  readonly isInRequirements: boolean;

  private constructor(
    readonly environment: PythonEnvironment,
    private readonly folder: string,
  ) {
    this.path = environment.pathTo(folder);
    this.isInRequirements = basename(environment.manifest) === "requirements.txt";
  }

  static async of(entry: Entry, env: Env): Promise<Listing> {
    const { dir: projectDir, file, runtime } = entry.owner;
    const isPlugin = basename(file) === PLUGIN_PROJECT_FILE;
    const options = isPlugin ? { virtualenv: "venv", ...runtime?.options } : runtime?.options;
    const main = isPlugin ? undefined : loadProject(file).main;
    return new Listing(
      await openPythonEnvironment({ projectDir, runtime: "python", options, main, env }),
      folderOf(entry),
    );
  }

  get isListed(): boolean {
    const { path, text } = this;
    return this.isInRequirements ? linesOf(text).some((line) => isLineFor(line, path)) : pyprojectLinks(text, path);
  }

  names(packageName: string): boolean {
    if (!this.isInRequirements) return pyprojectNames(this.text, packageName);
    return linesOf(this.text).some((line) => isLineNaming(line, packageName));
  }

  /** Takes the place of a published package of the same name. */
  listInRequirements(packageName: string): void {
    this.edit((text) =>
      withLineFor(
        withoutLines(text, (line) => isLineNaming(line, packageName)),
        this.path,
      ),
    );
  }

  async link(packageName: string): Promise<void> {
    // Installing the whole list would bring back the published package that this one replaces.
    if (this.isInRequirements) this.listInRequirements(packageName);
    else if (!this.isListed && this.names(packageName)) await this.unlink(packageName);
    await withToolOutput((onOutput) => this.environment.link(this.folder, onOutput));
  }

  async unlink(packageName: string): Promise<void> {
    if (!this.isInRequirements && !this.names(packageName)) return;
    await withToolOutput((onOutput) => this.environment.unlink(packageName, onOutput));
  }

  unlistFromRequirements(): void {
    if (this.isListed) this.edit((text) => withoutLines(text, (line) => isLineFor(line, this.path)));
  }

  private get text(): string {
    const { manifest } = this.environment;
    return decodeText(readIfPresent(manifest) ?? Buffer.alloc(0), manifest).text;
  }

  private edit(change: (text: string) => string): void {
    const { manifest } = this.environment;
    editFile(manifest, (bytes) => {
      const { text, encoding } = decodeText(bytes ?? Buffer.from("pulumi\n"), manifest);
      return encodeText({ text: change(text), encoding });
    });
  }
}

/** An installer prints a lot, which matters only when it fails. */
async function withToolOutput(work: (onOutput: OutputSink) => Promise<void>): Promise<void> {
  const printed = new Excerpt(SHOWN_OUTPUT_CHARACTERS);
  try {
    await work((_stream, text) => printed.add(text));
  } catch (cause) {
    if (!isUserError(cause) || String(printed) === "") throw cause;
    const fix = "Mend what it reports, and run the command again.";
    throw new UserError(`${cause.message}\n${String(printed).trim()}`, { code: "plugin/install-failed", fix, cause });
  }
}

/** Python writes these beside the modules that it has run. */
function removeByteCode(folder: string): void {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  for (const path of paths.filter((candidate) => basename(candidate) === "__pycache__")) {
    rmSync(join(folder, path), { recursive: true, force: true });
  }
}

function isSamePackage(name: string | undefined, other: string): boolean {
  return name !== undefined && normalName(name) === normalName(other);
}

export const python: Linker = {
  renamed(model, name) {
    if (!/^[A-Za-z]([\w-]*[A-Za-z\d])?$/.test(name)) {
      const fix = "Use letters, digits and underscores, like random_tf.";
      throw new UserError(`"${name}" is not a valid name for a Python package.`, { code: "package/invalid-name", fix });
    }
    const options = isObject(model.language.python) ? model.language.python : {};
    const language = { ...model.language, python: { ...options, packageName: name } };
    return { ...model, language, spec: { ...model.spec, language } };
  },
  async check(entry, others, { packageName, force }, { env }) {
    const listing = await Listing.of(entry, env);
    const details = { code: "package/name-taken", at: { file: listing.environment.manifest } } as const;
    if (normalName(packageName) === "pulumi") {
      throw new UserError("An added package cannot be named pulumi.", { ...details, fix: "Pass --name with another." });
    }
    const holder = others.find(
      (other) => other.name !== entry.name && isSamePackage(sdkIdentity(other).packageName, packageName),
    );
    if (holder) {
      const fix = `Pass --name with another name, or run \`purlin package rm ${holder.name}\` first.`;
      throw new UserError(`${packageName} is the name of the added package ${holder.name}.`, { ...details, fix });
    }
    const isOwn = listing.isListed && isSamePackage(sdkIdentity(entry).packageName ?? packageName, packageName);
    if (force || isOwn || !listing.names(packageName)) return;
    const fix = "Pass --name with another name to have both, or --force to replace it.";
    throw new UserError(`${packageName} is a dependency already.`, { ...details, fix });
  },
  async add(entry, { packageName }: WrittenSdk, { env, log }, former) {
    const listing = await Listing.of(entry, env);
    // The first one also makes the environment, which takes a while.
    log(`Installing ${packageName} in the project's Python environment.`);
    if (former !== undefined && !isSamePackage(former, packageName)) await listing.unlink(former);
    await listing.link(packageName);
    return [];
  },
  async restore(entry, { packageName }, { env }) {
    const listing = await Listing.of(entry, env);
    if (listing.isListed) return;
    if (listing.isInRequirements) listing.listInRequirements(packageName);
    else await listing.link(packageName);
  },
  async remove(entry, { env }) {
    const listing = await Listing.of(entry, env);
    await listing.unlink(sdkIdentity(entry).packageName ?? `pulumi_${entry.name}`);
    if (listing.isInRequirements) listing.unlistFromRequirements();
    removeByteCode(folderOf(entry));
  },
  async importLine(model) {
    return (await LANGUAGES.python()).importLine(model);
  },
};
