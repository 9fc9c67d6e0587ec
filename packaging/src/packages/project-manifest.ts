// What a project's package.json says about its generated packages.
import { join } from "node:path";
import { RUNTIMES, type Runtime } from "@purlin/codegen";
import { SettingsFile, type Project } from "@purlin/project";
import { UserError } from "../error-codes.js";
import type { BuildRequest } from "./build.js";
import { findInstalled } from "./link.js";

/** Flags of `package add`. They are not in Pulumi.yaml, because Pulumi refuses keys there that it does not know. */
export type SavedOptions = Pick<BuildRequest, "runtime" | "version" | "only" | "references" | "format" | "overlay">;

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies"];

function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

const OPTION_CHECKS: Record<string, (value: unknown) => boolean> = {
  runtime: (value) => RUNTIMES.includes(value as Runtime),
  version: (value) => typeof value === "string",
  only: isTextList,
  references: isTextList,
  format: (value) => typeof value === "boolean",
  overlay: (value) => typeof value === "string",
};

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

export class ProjectManifest {
  private readonly file: SettingsFile;

  constructor(private readonly project: Project) {
    this.file = SettingsFile.read(join(project.dir, "package.json"));
  }

  /** The SDK that the project's programs run on. On a new clone nothing is installed, so the manifest counts too. */
  get runtime(): Runtime {
    if (this.project.runtime?.options.sdk === "pulumi") return "@pulumi/pulumi";
    const ranges = new Map(DEPENDENCY_FIELDS.flatMap((field) => entriesOf(this.file.value[field])));
    const has = (name: string): boolean => ranges.has(name) || findInstalled(this.project.dir, name) !== undefined;
    const isAlias = /purlin/.test(JSON.stringify(ranges.get("@pulumi/pulumi") ?? ""));
    return has("@pulumi/pulumi") && !has("purlin") && !isAlias ? "@pulumi/pulumi" : "purlin";
  }

  optionsOf(name: string): SavedOptions {
    const options = entriesOf(this.savedOptions().get(name));
    for (const [key, value] of options) {
      if (Object.hasOwn(OPTION_CHECKS, key) && OPTION_CHECKS[key]!(value)) continue;
      throw new UserError(`The setting "${key}" of the package ${name} is not valid.`, {
        code: "package/invalid-setting",
        at: this.file.locate(["purlin", "packages", name, key]),
        fix: "Remove it, or run `purlin package add` again.",
      });
    }
    return Object.fromEntries(options);
  }

  setOptions(name: string, options: SavedOptions): void {
    const given = Object.entries(options).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
    if (given.length > 0) this.file.set(["purlin", "packages", name], Object.fromEntries(given));
    else if (this.savedOptions().has(name)) this.file.remove(["purlin", "packages", name]);
  }

  /** Also drops a dependency on the same folder under an earlier name. */
  setDependency(npmName: string, range: string): void {
    let home = "dependencies";
    for (const field of DEPENDENCY_FIELDS) {
      for (const [name, oldRange] of entriesOf(this.file.value[field])) {
        if (name === npmName) home = field;
        else if (oldRange === range) this.file.remove([field, name]);
      }
    }
    this.file.set([home, npmName], range);
  }

  save(): Promise<void> {
    return this.file.save();
  }

  private savedOptions(): Map<string, unknown> {
    return new Map(entriesOf(new Map(entriesOf(this.file.value.purlin)).get("packages")));
  }
}
