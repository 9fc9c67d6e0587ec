import { announceExports, codeFile, requireOf, requireUtilities } from "./code/file.js";
import { HEADER, type GeneratedFiles } from "./options.js";
import { literal } from "./text/literal.js";
import { stringLiteral } from "./text/names.js";
import { specifier } from "./text/paths.js";

export interface Reexport {
  /** Loaded on first use. */
  readonly values: readonly string[];
  readonly types?: readonly (string | undefined)[];
  /** Values that exist when the program runs but have no declaration here. */
  readonly untyped?: readonly string[];
}

/** An index.js and its index.d.ts, built side by side so that they list the same names. */
export class Barrel {
  private readonly announced: string[] = [];
  private readonly code: string[] = [];
  private readonly declarations: string[] = [];

  constructor(private readonly path: string) {}

  reexport(from: string, { values, types = [], untyped = [] }: Reexport): void {
    const declared = [...values, ...types.filter((name) => name !== undefined)];
    const loaded = [...values, ...untyped];
    if (declared.length > 0) this.declarations.push(`export { ${declared.join(", ")} } from ${this.source(from)};\n`);
    if (loaded.length === 0) return;
    this.announced.push(announceExports(values));
    this.code.push(`utilities.lazyExports(exports, ${literal(loaded)}, () => ${requireOf(this.path, from)});\n`);
  }

  reexportModule(from: string, [name = "", ...aliases]: readonly string[]): void {
    // `export * as default` needs TypeScript 4.1, and this does not.
    const aliased = aliases.map(
      (alias) => `import * as ${name} from ${this.source(from)};\nexport { ${name} as ${alias} };\n`,
    );
    this.declarations.push(`export * as ${name} from ${this.source(from)};\n`, ...aliased);
    this.announced.push(announceExports([name, ...aliases]));
    for (const each of [name, ...aliases]) {
      this.code.push(`utilities.defineGetter(exports, "${each}", () => ${requireOf(this.path, from)});\n`);
    }
  }

  define(code: string, declaration: string): void {
    this.code.push(`\n${code}`);
    this.declarations.push(`\n${declaration}`);
  }

  addTo(files: GeneratedFiles): void {
    // Loading utilities.js also registers the package's resource classes.
    const sections = [requireUtilities(this.path), this.announced.join(""), this.code.join("").trimStart()];
    files.set(`${this.path}.js`, codeFile(sections));
    files.set(`${this.path}.d.ts`, HEADER + (this.declarations.join("") || "export {};\n"));
  }

  private source(from: string): string {
    return stringLiteral(specifier(this.path, from));
  }
}
