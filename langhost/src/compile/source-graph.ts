// Most files compile alike whatever the others say. This finds those that do not, and what each of them rests on.
import { isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { digest, isFile } from "../files.js";
import { ambientDeclarations } from "../loader/declarations.js";
import { isPathSpecifier, type SourceTree } from "../loader/source-tree.js";
import { packageNameOf } from "../manifest.js";
import { PackageEnums } from "./package-enums.js";
import * as scan from "./scan.js";
import type { CompilerOptions, TypeContext } from "./types.js";

interface SourceNode {
  readonly text: string;
  /** The user's own TypeScript and declaration files, by specifier. */
  readonly imports: ReadonlyMap<string, string>;
  digest?: string;
}

export interface TypeNeeds {
  readonly context: TypeContext;
  /** Changes with all that could change the file's output. */
  readonly stamp: string;
}

export class SourceGraph {
  private readonly nodes = new Map<string, SourceNode>();
  private readonly enumMembers = new Set<string>();
  private readonly contexts = new Map<boolean, TypeContext>();
  private readonly packages: PackageEnums;
  private readonly ambient: readonly string[];

  constructor(
    private readonly tree: SourceTree,
    cacheFolder: string | undefined,
  ) {
    const tsconfig = tree.projectTsconfig();
    this.packages = new PackageEnums(cacheFolder);
    this.ambient = ambientDeclarations(tree.programDir, tsconfig);
    for (const name of tsconfig?.config.compilerOptions?.types ?? []) {
      if (!isPathSpecifier(name)) this.packages.add(packageNameOf(name), tree.programDir);
    }
  }

  /** Nothing for a file that can be compiled by itself. */
  typeNeeds(file: string, source: string, options: CompilerOptions): TypeNeeds | undefined {
    if (this.nodes.get(file)?.text !== source) this.read(file, source);
    for (const declaration of this.ambient) this.include(declaration);
    const mentions = (members: ReadonlySet<string>): boolean =>
      members.size > 0 && scan.accessedMembers(source).some((name) => members.has(name));
    const hasMetadata = options["emitDecoratorMetadata"] === true && scan.hasDecorator(source);
    const usesPackages = hasMetadata || mentions(this.packages.members);
    const passesOn = scan.passedOnImports(source).length > 0;
    const hasConstEnum = mentions(this.enumMembers) || scan.constEnumMembers(source).length > 0;
    if (!usesPackages && !passesOn && !hasConstEnum) return undefined;

    const reached = this.reach([file, ...this.ambient]);
    const withPackages = usesPackages || (passesOn && this.passesOnPackage(file));
    const stamps = reached.map((other) => `${other} ${this.digestOf(other)}`);
    return {
      context: this.context(withPackages),
      stamp: digest([...stamps, withPackages && this.packages.stamp].join("\n")),
    };
  }

  private include(file: string): void {
    if (!this.nodes.has(file)) this.read(file, this.tree.read(file));
  }

  /** Reads all that the file leads to as well. */
  private read(first: string, firstText: string): void {
    this.contexts.clear();
    const queue = new Set([first]);
    for (const file of queue) {
      const text = file === first ? firstText : this.tree.read(file);
      const imports = this.resolveImports(file, text);
      this.nodes.set(file, { text, imports });
      for (const member of scan.constEnumMembers(text)) this.enumMembers.add(member);
      for (const target of imports.values()) {
        if (!this.nodes.has(target)) queue.add(target);
      }
    }
  }

  private resolveImports(file: string, text: string): Map<string, string> {
    const imports = new Map<string, string>();
    for (const specifier of new Set(scan.allImports(text))) {
      if (isBuiltin(specifier)) continue;
      const target = this.tree.typesFor(specifier, file);
      if (target) imports.set(specifier, target);
      else if (!isPathSpecifier(specifier)) this.packages.add(packageNameOf(specifier), dirname(file));
    }
    for (const path of scan.referencedPaths(text).map((name) => resolve(dirname(file), name))) {
      if (isFile(path)) imports.set(path, path);
    }
    return imports;
  }

  private reach(roots: readonly string[]): string[] {
    const reached = new Set(roots);
    for (const file of reached) {
      for (const target of this.nodes.get(file)!.imports.values()) reached.add(target);
    }
    return [...reached];
  }

  /** Whether a name that the file passes on may have come from a package. */
  private passesOnPackage(first: string): boolean {
    const files = new Set([first]);
    for (const file of files) {
      const { text, imports } = this.nodes.get(file)!;
      for (const specifier of [...scan.passedOnImports(text), ...(file === first ? [] : scan.starExports(text))]) {
        const target = imports.get(specifier);
        if (target) files.add(target);
        else if (!isPathSpecifier(specifier)) return true;
      }
    }
    return false;
  }

  private digestOf(file: string): string {
    const node = this.nodes.get(file)!;
    node.digest ??= digest(node.text);
    return node.digest;
  }

  private context(withPackages: boolean): TypeContext {
    const context = this.contexts.get(withPackages) ?? {
      files: [...this.nodes.keys()],
      withPackages,
      importsOf: (file: string): ReadonlyMap<string, string> => this.nodes.get(file)?.imports ?? new Map(),
      textOf: (file: string): string | undefined => this.nodes.get(file)?.text,
    };
    this.contexts.set(withPackages, context);
    return context;
  }
}
