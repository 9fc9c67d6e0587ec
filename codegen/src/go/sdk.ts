// Which Go file has what.
import { posix } from "node:path";
import { stronglyConnected, type PackageMember, type PackageModel } from "@purlin/schema";
import type { KeptFiles } from "../target.js";
import { TextKeeper } from "../text/kept-text.js";
import { camelCase } from "../text/letter-case.js";
import { NameScope } from "../text/name-scope.js";
import { claimFileName } from "../text/paths.js";
import { writeSetting } from "./code/config.js";
import { writeAliases } from "./code/aliases.js";
import { writeHelpers } from "./code/helpers.js";
import { writeMember } from "./code/member.js";
import { writeRegistry } from "./code/registry.js";
import { callsSecretHelpers, writeSecretHelpers } from "./code/secrets.js";
import { TypeSpeller } from "./code/type-speller.js";
import { docComment } from "./comments.js";
import { GoFile, NOTICE } from "./file.js";
import { Layout } from "./layout/index.js";
import type { Folder } from "./layout/packages.js";
import { resourcesInOrder } from "./layout/published-names.js";

/** Editors and code hosts give up on large files, and the pieces of one outlive the cheap kind of garbage collection. */
const TYPES_IN_A_FILE = 100;

interface WrittenFolder {
  readonly folder: Folder;
  readonly fileNames: NameScope;
  readonly imports: Set<string>;
}

/** Go reads a meaning into underscores, as in `_test.go` and `_linux.go`. */
function fileStem(member: PackageMember): string {
  if (member.kind === "resource" && member.role === "provider") return "provider";
  return camelCase(member.name).replace(/[^A-Za-z\d]/g, "") || member.kind;
}

class ModuleWriter {
  readonly files: KeptFiles = new Map();
  needsSecretHelpers = false;
  private readonly keeper = new TextKeeper();
  /** By import path. */
  private readonly folders = new Map<string, WrittenFolder>();

  constructor(private readonly layout: Layout) {}

  write(folder: Folder, stem: string, writeBody: (types: TypeSpeller) => void, header?: string): void {
    if (!this.folders.has(folder.importPath)) {
      this.folders.set(folder.importPath, { folder, fileNames: NameScope.forFiles([]), imports: new Set() });
    }
    const { fileNames, imports } = this.folders.get(folder.importPath)!;
    const file = new GoFile(folder);
    writeBody(new TypeSpeller(file, this.layout));
    const text = file.text(header);
    this.needsSecretHelpers ||= callsSecretHelpers(text);
    this.files.set(posix.join(folder.path, `${claimFileName(fileNames, stem)}.go`), this.keeper.keep(text));
    for (const path of file.importPaths) imports.add(path);
  }

  writeMembers(model: PackageModel): void {
    const write = (folder: Folder, stem: string, members: readonly PackageMember[]): void => {
      this.write(folder, stem, (types) => members.forEach((member) => writeMember(types, member)));
    };
    for (const [folder, enums] of byFolder(model.enums, this.layout)) write(folder, "pulumiEnums", enums);
    for (const [folder, objects] of byFolder(model.objects, this.layout)) {
      for (let index = 0; index * TYPES_IN_A_FILE < objects.length; index++) {
        write(
          folder,
          `pulumiTypes${index || ""}`,
          objects.slice(index * TYPES_IN_A_FILE, (index + 1) * TYPES_IN_A_FILE),
        );
      }
    }
    for (const [folder, resources] of byFolder(resourcesInOrder(model), this.layout)) {
      this.write(folder, "init", (types) => writeRegistry(types, resources));
      for (const resource of resources) write(folder, fileStem(resource), [resource]);
    }
    for (const [folder, functions] of byFolder(model.functions, this.layout)) {
      for (const member of functions) write(folder, fileStem(member), [member]);
    }
  }

  /** Go packages cannot import each other. Each group that does gets one hidden package, given here by their paths. */
  neededMerges(): Map<string, string> {
    const importsOf = ({ imports }: WrittenFolder): WrittenFolder[] =>
      [...imports].flatMap((path) => this.folders.get(path) ?? []);
    const cycles = stronglyConnected(this.folders.values(), importsOf).filter((group) => group.length > 1);
    const merges = cycles.flatMap((group, index) => {
      return group.map(({ folder }) => [folder.path, `internal/shared${index === 0 ? "" : index + 1}`] as const);
    });
    return new Map(merges);
  }
}

/** The members that are not written by hand. */
function byFolder<Member extends PackageMember>(
  members: readonly Member[],
  { packages }: Layout,
): Map<Folder, Member[]> {
  const groups = new Map<Folder, Member[]>();
  for (const member of members.filter(({ isOverlay }) => !isOverlay)) {
    const folder = packages.of(member);
    (groups.get(folder) ?? groups.set(folder, []).get(folder)!).push(member);
  }
  return groups;
}

function withMembers(model: PackageModel, layout: Layout): ModuleWriter {
  const separate = new ModuleWriter(layout);
  separate.writeMembers(model);
  const merges = separate.neededMerges();
  if (merges.size === 0) return separate;
  const merged = new ModuleWriter(new Layout(layout.model, merges));
  merged.writeMembers(model);
  const members = [...resourcesInOrder(model), ...model.functions, ...model.objects, ...model.enums];
  for (const [folder, own] of byFolder(members, layout)) {
    if (merges.has(folder.path)) merged.write(folder, "aliases", (types) => writeAliases(types, own, layout));
  }
  return merged;
}

/** The Go files of the members of `model`, by their path from the root package. */
export function goFiles(model: PackageModel, layout: Layout, version: string | undefined): KeptFiles {
  const { root, internal, config } = layout.packages;
  const writer = withMembers(model, layout);
  const about = docComment({ description: `Package ${root.name} has the resources and functions of ${model.name}.` });
  writer.write(root, "doc", () => {}, NOTICE + about);
  writer.write(internal, "pulumiUtilities", ({ file }) => writeHelpers(file, layout.model, version));
  if (writer.needsSecretHelpers) {
    writer.write(internal, "pulumiSecrets", ({ file }) => writeSecretHelpers(file));
  }
  if (model.config.length > 0) {
    writer.write(config, "config", ({ file }) => {
      for (const setting of model.config) writeSetting(new TypeSpeller(file, layout), setting);
    });
  }
  return writer.files;
}
