import type { EnumType, ForeignMember, ObjectType, Resource } from "@purlin/schema";
import type { Form } from "../../analysis/type-uses.js";
import { camelCase } from "../../text/letter-case.js";
import { specifier } from "../../text/paths.js";
import { Writer } from "../../text/writer.js";
import { foreignNpmName, foreignPath } from "../layout/foreign.js";
import type { PackageLayout } from "../layout/index.js";
import { TYPESCRIPT } from "../syntax.js";

// With this, a package that is not installed, or a name that it lacks, is `any` instead of an error.
// It covers one line, which prettier must not break.
const OPTIONAL = ["// prettier-ignore", "// @ts-ignore"];

/** One .d.ts file. It imports the names that are asked of it. */
export class DeclarationFile extends Writer {
  private sdkAlias: string | undefined;
  private readonly fileAliases = new Map<string, string>();
  private readonly foreignAliases = new Map<string, string>();

  constructor(
    readonly layout: PackageLayout,
    readonly path: string,
    declared: Iterable<string> = [],
  ) {
    super(TYPESCRIPT, [...declared, "inputs", "plainInputs", "outputs", "enums", "globalThis"]);
  }

  /** The name under which the SDK is imported. */
  get sdk(): string {
    return (this.sdkAlias ??= this.importAs(this.layout.runtime, "pulumi"));
  }

  importFile(path: string): string {
    let alias = this.fileAliases.get(path);
    if (alias === undefined) {
      const wanted = `${camelCase(path.slice(path.lastIndexOf("/") + 1))}Module`;
      alias = this.importAs(specifier(this.path, path), wanted);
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
      member.package === "pulumi" ? this.sdk : this.importAs(packageName, camelCase(member.package), OPTIONAL);
    const path = `${owner}.${foreignPath(member, form)}`;
    let alias = this.foreignAliases.get(path);
    if (alias === undefined) {
      alias = this.names.claim(path.replaceAll(".", "$"));
      this.foreignAliases.set(path, alias);
      this.addToPrelude([...OPTIONAL, `type ${alias} = ${path};`]);
    }
    return alias;
  }

  /** `export { _delete as delete }`, for a name that cannot be declared. */
  exportAliases([declared, ...aliases]: readonly string[]): void {
    for (const alias of aliases) this.line(`export { ${declared} as ${alias} };`);
  }

  /** Closes the file, and gives its text. */
  finish(): string {
    // Without an export list, every declaration of a .d.ts file is exported.
    if (this.hasPrelude || this.isEmpty) {
      this.gap();
      this.line("export {};");
    }
    return this.text();
  }
}
