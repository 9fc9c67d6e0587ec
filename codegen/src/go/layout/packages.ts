// The Go package of each module of a schema.
import { posix } from "node:path";
import type { Member, PackageModel } from "@purlin/schema";
import { ownField } from "@purlin/support";
import { fileName } from "../../text/paths.js";
import type { GoPackage } from "../file.js";
import { packageIdentifier } from "../identifiers.js";
import { modulePathsOf, type ModulePaths } from "../module-paths.js";
import type { GoOptions } from "../options.js";

export interface Folder extends GoPackage {
  /** From the root package, which is "". */
  readonly path: string;
}

/** Go hides what is in a folder of one of these names. */
const HIDDEN = ["internal", "vendor", "testdata"];

export class Packages {
  readonly paths: ModulePaths;
  readonly root: Folder;
  readonly internal: Folder;
  readonly config: Folder;
  private readonly byPath = new Map<string, Folder>();
  private readonly byModule = new Map<string, Folder>();

  constructor(
    model: PackageModel,
    private readonly options: GoOptions,
    /** By the path of a package whose members are declared in another: the path of that one. */
    private readonly merges: ReadonlyMap<string, string> = new Map(),
  ) {
    this.paths = modulePathsOf(model);
    this.root = this.at("");
    this.internal = this.at(options.internalModuleName ?? "internal");
    this.config = this.at(this.folderName("config"));
  }

  /** The module as `moduleToPackage` renames it. */
  moduleOf({ module }: Pick<Member, "module">): string {
    const renamed = ownField(this.options.moduleToPackage ?? {}, module) as string | undefined;
    return (renamed ?? module).toLowerCase();
  }

  of(member: Pick<Member, "module">): Folder {
    let folder = this.byModule.get(member.module);
    if (!folder) {
      const parts = this.moduleOf(member).split("/").filter(Boolean);
      const path = parts.map((part) => this.folderName(part)).join("/");
      folder = this.at(this.merges.get(path) ?? path);
      this.byModule.set(member.module, folder);
    }
    return folder;
  }

  private folderName(part: string): string {
    const legal = fileName(part.replace(/[^\w.-]|^[.-]|\.(?=$|go$|json$|mod$)/g, "_").replace(/^_/, "x_"));
    return HIDDEN.includes(legal) || legal === this.internal.path.toLowerCase() ? `${legal}_` : legal;
  }

  private at(path: string): Folder {
    const known = this.byPath.get(path);
    if (known) return known;
    const importPath = posix.join(this.paths.importBase, path);
    const name = packageIdentifier((path === "" && this.options.rootPackageName) || posix.basename(importPath));
    const wanted = ownField(this.options.packageImportAliases ?? {}, importPath) as string | undefined;
    const alias = packageIdentifier(wanted || path.replaceAll("/", "") || name);
    const folder = { path, importPath, name, alias };
    this.byPath.set(path, folder);
    return folder;
  }
}
