import type { EnumType, ForeignMember, ObjectType, Resource } from "@purlin/schema";
import { foreignNpmName, foreignPath } from "../layout/foreign.js";
import type { PackageLayout } from "../layout/index.js";
import type { Form } from "../layout/type-uses.js";
import { HEADER } from "../options.js";
import { camelCase, identifier, NameScope, stringLiteral } from "../text/names.js";
import { specifier } from "../text/paths.js";

// With this, a package that is not installed, or a name that it lacks, is `any` instead of an error.
// It covers one line, which prettier must not break.
const OPTIONAL = "// prettier-ignore\n// @ts-ignore\n";

/**
 * One .d.ts file. It derives its imports from the names that are asked of it.
 * Its syntax is that of TypeScript 3.8, which @pulumi/pulumi compiles programs with by default.
 */
export class DeclarationFile {
  private body = "";
  private readonly imports: string[] = [];
  private sdkAlias: string | undefined;
  private readonly fileAliases = new Map<string, string>();
  /** Of packages, and of the types that they export. */
  private readonly aliases = new Map<string, string>();
  private readonly foreignTypes: string[] = [];
  private readonly names: NameScope;

  /** `declared` are the names that the caller will declare, which no import may take. */
  constructor(
    readonly layout: PackageLayout,
    readonly path: string,
    declared: Iterable<string> = [],
  ) {
    this.names = new NameScope([...declared, "inputs", "outputs", "enums", "globalThis"]);
  }

  /** Adds a statement, set off by a blank line. */
  add(statement: string): void {
    this.body += `\n${statement}`;
  }

  /** The name under which the SDK is imported. */
  get sdk(): string {
    return (this.sdkAlias ??= this.importPackage(this.layout.runtime, "pulumi"));
  }

  importFile(path: string): string {
    let alias = this.fileAliases.get(path);
    if (alias === undefined) {
      const wanted = `${camelCase(path.slice(path.lastIndexOf("/") + 1))}Module`;
      alias = this.addImport(specifier(this.path, path), wanted);
      this.fileAliases.set(path, alias);
    }
    return alias;
  }

  namedType(target: ObjectType | EnumType, form: Form): string {
    const { home, section, localName } = this.layout.types.find(target, form);
    return `${home.path === this.path ? "" : `${this.importFile(home.path)}.`}${section}.${localName}`;
  }

  /** Qualified even in the class's own file, where an object type of the same name could hide it. */
  resourceClass(resource: Resource): string {
    const layout = this.layout.resources.get(resource);
    return layout ? `${this.importFile(layout.path)}.${layout.name}` : `${this.sdk}.Resource`;
  }

  foreignType(member: ForeignMember, form: Form): string {
    const packageName = foreignNpmName(member, this.layout.model);
    const owner =
      member.package === "pulumi" ? this.sdk : this.importPackage(packageName, camelCase(member.package), OPTIONAL);
    const path = `${owner}.${foreignPath(member, form)}`;
    const key = `type ${path}`;
    if (!this.aliases.has(key)) {
      const alias = this.names.claim(path.replaceAll(".", "$"));
      this.aliases.set(key, alias);
      this.foreignTypes.push(`${OPTIONAL}type ${alias} = ${path};\n`);
    }
    return this.aliases.get(key)!;
  }

  text(): string {
    // Without an export list, every declaration of a .d.ts file is exported.
    const closing = this.foreignTypes.length > 0 || this.body === "" ? "\nexport {};\n" : "";
    return HEADER + this.imports.join("") + this.foreignTypes.join("") + this.body + closing;
  }

  private importPackage(from: string, wanted: string, directive = ""): string {
    const key = `import ${from}`;
    if (!this.aliases.has(key)) this.aliases.set(key, this.addImport(from, wanted, directive));
    return this.aliases.get(key)!;
  }

  private addImport(from: string, wanted: string, directive = ""): string {
    const alias = this.names.claim(identifier(wanted));
    this.imports.push(`${directive}import * as ${alias} from ${stringLiteral(from)};\n`);
    return alias;
  }
}
