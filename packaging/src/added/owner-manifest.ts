// What an owner's package.json says about its generated packages. In other languages, its own file has their flags.
import { join } from "node:path";
import type { Runtime } from "@purlin/codegen";
import { SDK_NAMES } from "@purlin/langhost";
import { SettingsFile } from "@purlin/project";
import { UserError } from "../error-codes.js";
import type { BuildRequest } from "../packages/build.js";
import { findInstalled } from "../packages/link.js";
import { isNodeOwner, type Owner } from "./owners.js";

/** Flags of `package add`. They are not under `packages`, where Pulumi refuses keys that it does not know. */
export interface SavedOptions extends Pick<
  BuildRequest,
  "runtime" | "version" | "only" | "references" | "format" | "overlay" | "docs"
> {
  /** The package's name in its language, in place of the schema's. */
  readonly name?: string;
}

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

function isText(value: unknown): boolean {
  return typeof value === "string";
}

function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every(isText);
}

export function isNpmName(name: unknown): boolean {
  return typeof name === "string" && /^(@[a-z\d~][\w.~-]*\/)?[a-z\d~][\w.~-]*$/.test(name);
}

const OPTION_CHECKS: Record<keyof SavedOptions, (value: unknown) => boolean> = {
  name: isText,
  runtime: (value) => SDK_NAMES.includes(value as string),
  version: isText,
  only: isTextList,
  references: isTextList,
  format: (value) => typeof value === "boolean",
  overlay: isText,
  docs: isText,
};

function membersOf(value: unknown): Map<string, unknown> {
  return new Map(typeof value === "object" && value !== null ? Object.entries(value) : []);
}

/** Those that are set, in one order. */
export function givenOptions(options: SavedOptions): SavedOptions {
  const entries = Object.keys(OPTION_CHECKS).map((key) => [key, options[key as keyof SavedOptions]] as const);
  return Object.fromEntries(entries.filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value)));
}

/** Whether a dependency's range is this folder, as any package manager writes it. */
export function pointsAt(range: string | undefined, folder: string): boolean {
  return range?.replace(/^(file:|link:|portal:)?(\.\/)?|\/$/g, "") === folder;
}

export class OwnerManifest {
  readonly file: SettingsFile;

  constructor(private readonly owner: Pick<Owner, "dir" | "file" | "runtime">) {
    this.file = SettingsFile.read(isNodeOwner(owner) ? join(owner.dir, "package.json") : owner.file);
  }

  /** The ranges of all kinds of dependency, by name. */
  get ranges(): Map<string, string> {
    const listed = DEPENDENCY_FIELDS.toReversed().flatMap((field) => [...membersOf(this.file.value[field])]);
    return new Map(listed.map(([name, range]) => [name, String(range)]));
  }

  /** The SDK that the owner's code runs on. On a new clone nothing is installed, so the manifest counts too. */
  get runtime(): Runtime {
    if (this.owner.runtime?.options.sdk === "pulumi") return "@pulumi/pulumi";
    const { ranges } = this;
    const has = (name: string): boolean => ranges.has(name) || findInstalled(this.owner.dir, name) !== undefined;
    const isAlias = /purlin/.test(ranges.get("@pulumi/pulumi") ?? "");
    return has("@pulumi/pulumi") && !has("purlin") && !isAlias ? "@pulumi/pulumi" : "purlin";
  }

  /** The names under which it depends on a folder. */
  namesFor(folder: string): string[] {
    return [...this.ranges].filter(([, range]) => pointsAt(range, folder)).map(([name]) => name);
  }

  optionsOf(name: string): SavedOptions {
    const options = membersOf(this.savedOptions().get(name));
    for (const [key, value] of options) {
      if (Object.hasOwn(OPTION_CHECKS, key) && OPTION_CHECKS[key as keyof SavedOptions](value)) continue;
      throw new UserError(`The setting "${key}" of the package ${name} is not valid.`, {
        code: "package/invalid-setting",
        at: this.file.locate(["purlin", "packages", name, key]),
        fix: "Correct it, or remove it.",
      });
    }
    return givenOptions(Object.fromEntries(options));
  }

  setOptions(name: string, options: SavedOptions): void {
    const given = givenOptions(options);
    if (Object.keys(given).length > 0) this.file.set(["purlin", "packages", name], given);
    else if (this.savedOptions().has(name)) removeWithEmptyParents(this.file, ["purlin", "packages", name]);
  }

  /** It stays in the section that it is in. */
  setDependency(npmName: string, range: string): void {
    const home = DEPENDENCY_FIELDS.find((field) => membersOf(this.file.value[field]).has(npmName));
    this.file.set([home ?? "dependencies", npmName], range);
  }

  removeDependency(npmName: string): void {
    for (const field of DEPENDENCY_FIELDS) {
      if (membersOf(this.file.value[field]).has(npmName)) removeWithEmptyParents(this.file, [field, npmName]);
    }
  }

  /** The file that records the owner's packages, which may be this one. */
  recordFile(): SettingsFile {
    return this.owner.file === this.file.path ? this.file : SettingsFile.read(this.owner.file);
  }

  private savedOptions(): Map<string, unknown> {
    return membersOf(membersOf(this.file.value.purlin).get("packages"));
  }
}

export function removeWithEmptyParents(file: SettingsFile, keys: readonly string[]): void {
  const parentKeys = keys.slice(0, -1);
  const parent = parentKeys.reduce<unknown>((value, key) => membersOf(value).get(key), file.value);
  if (parentKeys.length > 0 && membersOf(parent).size === 1) removeWithEmptyParents(file, parentKeys);
  else file.remove(keys);
}
