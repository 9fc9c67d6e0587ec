// `schema diff`: finds the schemas of two releases, and of the packages that they refer to.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { installedPackage } from "@purlin/langhost";
import { bindSpec, diffPackages, referencedMembers } from "@purlin/schema";
import type { ForeignMember, PackageModel } from "@purlin/schema";
import { isUserError } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Npm } from "../release/npm.js";
import { loadForUsers } from "./for-users.js";
import { generatedSchema, noSchema } from "./generated-schema.js";
import { installedSource } from "./installed-references.js";
import { withLanguageChanges, type LanguageDiff } from "./language-changes.js";
import { loadPackage } from "./load.js";
import { withScratchFolder } from "./scratch.js";
import type { SchemaRequest } from "./source.js";

export interface Comparison extends LanguageDiff {
  /** Of the new side. Nothing while it still has the version of the old one. */
  readonly version: string | undefined;
}

type Place = Pick<SchemaRequest, "dir" | "env" | "log">;

interface Side {
  readonly model: PackageModel;
  /** Where the packages that it refers to are installed. Nothing for one that is on a registry. */
  readonly folder: string | undefined;
}

const NPM_PREFIX = "npm:";

class Sides {
  #npm: Promise<Npm> | undefined;

  constructor(
    private readonly place: Place,
    private readonly scratch: string,
  ) {}

  async load(source: string): Promise<Side> {
    if (source.startsWith(NPM_PREFIX)) {
      const model = await this.#fromRegistry(source.slice(NPM_PREFIX.length));
      if (model) return { model, folder: undefined };
      throw noSchema(source);
    }
    const generated = generatedSchema(source, this.place.dir);
    if (generated) return { model: await this.#from(generated), folder: dirname(generated) };
    const path = resolve(this.place.dir, source);
    const { model } = await loadForUsers({ ...this.place, source, args: [], log() {} });
    return { model, folder: existsSync(join(path, "package.json")) ? path : this.place.dir };
  }

  async #from(source: string): Promise<PackageModel> {
    return (await loadPackage({ ...this.place, source, args: [], log() {} })).model;
  }

  async #fromRegistry(spec: string): Promise<PackageModel | undefined> {
    if (!/^(@[\w.~-]+\/)?\w[\w.~-]*(@[^:/\\]+)?$/.test(spec)) {
      const fix = "Write it as npm:NAME@VERSION, where a tag or a range may stand for the version.";
      throw new UserError(`"${spec}" is not a package of a registry.`, { code: "package/invalid-name", fix });
    }
    const [{ Npm }, { readPublished }] = await Promise.all([
      import("../release/npm.js"),
      import("../release/published.js"),
    ]);
    this.#npm ??= Npm.open(this.place, join(this.scratch, "project"));
    return (await readPublished(await this.#npm, spec, this.scratch)).model;
  }

  /** A registry is asked only when a side came from one, and only for a name that the schema's author wrote. */
  async #referenced(member: ForeignMember, { model, folder }: Side): Promise<PackageModel | undefined> {
    const { nodejs } = model.language;
    const npmName = nodejs.providerNameToModuleName?.[member.package];
    const installed = installedPackage(npmName ?? `@pulumi/${member.package}`, folder ?? this.place.dir);
    const schema = installed && join(installed.folder, "schema.json");
    const isWanted = member.version === undefined || installed?.manifest.version === member.version;
    if (schema && isWanted && existsSync(schema)) return this.#from(schema);
    const plugin = await installedSource(member, { ...this.place, source: "", args: [] });
    if (plugin?.includes("@")) return this.#from(plugin);
    return npmName && member.version && this.#npm ? this.#fromRegistry(`${npmName}@${member.version}`) : undefined;
  }

  /** The side with the schemas of those of these packages that can be found. */
  async withReferences(side: Side, members: readonly ForeignMember[]): Promise<PackageModel> {
    const references: PackageModel[] = [];
    for (const member of members) {
      const found = await this.#referenced(member, side).catch(onlyUserErrors);
      if (found) references.push(found);
      else
        this.place.log(
          `The schema of ${member.package} ${member.version} was not found, so only versions are compared.`,
        );
    }
    return references.length > 0 ? bindSpec(side.model.spec, { references }) : side.model;
  }
}

function onlyUserErrors(error: unknown): undefined {
  if (!isUserError(error)) throw error;
  return undefined;
}

function referencesOf({ model }: Side): Map<string, ForeignMember> {
  return new Map(referencedMembers(model).map((member) => [member.package, member]));
}

/** What changed, for users of the SDK, between two sources, releases on a registry or installed packages. */
export function compareSchemas(
  oldSource: string,
  newSource: string,
  place: Place,
  language?: string,
): Promise<Comparison> {
  return withScratchFolder(async (scratch) => {
    const sides = new Sides(place, scratch);
    const [before, after] = [await sides.load(oldSource), await sides.load(newSource)];
    const [olds, news] = [referencesOf(before), referencesOf(after)];
    const moved = [...olds.keys()].filter(
      (name) => news.has(name) && news.get(name)!.version !== olds.get(name)!.version,
    );
    const old = await sides.withReferences(
      before,
      moved.map((name) => olds.get(name)!),
    );
    const current = await sides.withReferences(
      after,
      moved.map((name) => news.get(name)!),
    );
    const version = current.version === old.version ? undefined : current.version;
    return { ...(await withLanguageChanges(diffPackages(old, current), [old, current], language)), version };
  });
}
