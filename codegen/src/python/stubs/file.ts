import { factsOf, type PropertyRole } from "../../analysis/facts.js";
import type { Description, Property } from "@purlin/schema";
import { Writer } from "../../text/writer.js";
import type { PackageLayout } from "../layout/index.js";
import type { Reference } from "../layout/references.js";
import { proseOf, PYTHON } from "../syntax.js";

const LINE_WIDTH = 120;

interface Described {
  readonly description: Description | undefined;
  readonly deprecation?: Description | undefined;
}

export function docText({ description, deprecation }: Described, facts = ""): string {
  const prose = proseOf(description);
  if (facts === "" && !deprecation) return prose;
  return [prose, facts, deprecation && `Deprecated: ${proseOf(deprecation)}`].filter(Boolean).join("\n\n");
}

export function propertyDoc(property: Property, role: PropertyRole): string {
  return docText(property, factsOf(property, role));
}

/** How the file `from` imports the file `to`. Both are dotted, from the package's root. */
export function relativeModule(from: string, to: string): string {
  const folders = from.split(".").slice(0, -1);
  const target = to.split(".");
  let shared = 0;
  while (shared < folders.length && shared < target.length - 1 && folders[shared] === target[shared]) shared++;
  return ".".repeat(folders.length - shared + 1) + target.slice(shared).join(".");
}

export function importLine(module: string, names: readonly string[], comment = ""): string {
  const line = `from ${module} import ${names.join(", ")}${comment}`;
  if (line.length <= LINE_WIDTH || comment !== "") return line;
  return `from ${module} import (\n    ${names.join(",\n    ")},\n)`;
}

/** One .pyi file. A name that it uses is imported under another where the file declares that name itself. */
export class StubFile extends Writer {
  private readonly imported = new Map<string, Map<string, string>>();
  private readonly relativeModules = new Map<string, string>();
  private readonly mayBeMissing = new Set<string>();

  constructor(
    readonly layout: PackageLayout,
    /** Dotted, from the package's root. */
    readonly path: string,
    declared: Iterable<string>,
  ) {
    super(PYTHON, declared);
  }

  use(module: string, name: string): string {
    let aliases = this.imported.get(module);
    if (!aliases) this.imported.set(module, (aliases = new Map<string, string>()));
    let alias = aliases.get(name);
    if (alias === undefined) aliases.set(name, (alias = this.names.claim(name)));
    return alias;
  }

  builtin(name: string): string {
    return this.use("builtins", name);
  }

  typing(name: string): string {
    return this.use("typing", name);
  }

  pulumi(name: string): string {
    return this.use("pulumi", name);
  }

  classOf({ package: other, file }: Reference, name: string): string {
    if (other === undefined) {
      if (file === this.path) return name;
      if (!this.relativeModules.has(file)) this.relativeModules.set(file, relativeModule(this.path, file));
      return this.use(this.relativeModules.get(file)!, name);
    }
    const module = file === "" ? other : `${other}.${file}`;
    // A program need not install a package whose types it does not use.
    if (other !== "pulumi") this.mayBeMissing.add(module);
    return this.use(module, name);
  }

  /** A class at the top level, or inside another. */
  declareClass(heading: string, doc: string, writeMembers: () => void): void {
    this.gap();
    this.line(`class ${heading}:`);
    this.indented(() => {
      this.doc({ description: doc });
      const members = this.capture(writeMembers);
      if (members !== "") this.insert(members);
      else if (doc === "") this.line("...");
    });
  }

  declareFunction(name: string, parameters: readonly string[], result: string, doc = ""): void {
    const ending = `) -> ${result}:${doc === "" ? " ..." : ""}`;
    if (parameters.length <= 2) this.line(`def ${name}(${parameters.join(", ")}${ending}`);
    else this.block(`def ${name}(`, () => parameters.forEach((parameter) => this.line(`${parameter},`)), ending);
    if (doc !== "") this.indented(() => this.doc({ description: doc }));
  }

  override text(): string {
    const modules = [...this.imported.keys()].sort(
      (a, b) => Number(a[0] === ".") - Number(b[0] === ".") || (a < b ? -1 : 1),
    );
    const lines = modules.flatMap((module) => {
      const pairs = [...this.imported.get(module)!].filter(([name, alias]) => module !== "builtins" || name !== alias);
      const names = pairs.map(([name, alias]) => (name === alias ? name : `${name} as ${alias}`)).sort();
      return names.length > 0 ? importLine(module, names, this.mayBeMissing.has(module) ? "  # type: ignore" : "") : [];
    });
    this.addToPrelude(lines);
    return super.text();
  }
}
