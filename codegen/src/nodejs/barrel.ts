// An index.js and its index.d.ts, written from one list so that they have the same names.
import type { GeneratedFiles } from "../target.js";
import { specifier } from "../text/paths.js";
import { Writer } from "../text/writer.js";
import { CodeFile } from "./code/file.js";
import { TYPESCRIPT } from "./syntax.js";

export interface Reexport {
  /** Loaded on first use. */
  readonly values: readonly string[];
  readonly types?: readonly (string | undefined)[];
  /** Values that exist when the program runs but have no declaration here. */
  readonly untyped?: readonly string[];
}

export class Barrel {
  readonly code: CodeFile;
  readonly declarations = new Writer(TYPESCRIPT);
  private readonly utilities: string;

  constructor(private readonly path: string) {
    this.code = new CodeFile(path);
    this.utilities = this.code.importUtilities();
    this.code.gap();
  }

  reexport(from: string, { values, types = [], untyped = [] }: Reexport): void {
    const { code, declarations } = this;
    const declared = [...values, ...types.filter((name) => name !== undefined)];
    const loaded = [...values, ...untyped];
    if (declared.length > 0) declarations.line(`export { ${declared.join(", ")} } from ${this.source(from)};`);
    if (loaded.length === 0) return;
    code.announceExports(values);
    code.line(`${this.utilities}.lazyExports(exports, ${code.literal(loaded)}, () => ${code.lazyRequire(from)});`);
  }

  reexportModule(from: string, names: readonly string[]): void {
    const { code, declarations } = this;
    const [name, ...aliases] = names;
    declarations.line(`export * as ${name} from ${this.source(from)};`);
    for (const alias of aliases) {
      // `export * as default` needs TypeScript 4.1, and this does not.
      declarations.line(`import * as ${name} from ${this.source(from)};`);
      declarations.line(`export { ${name} as ${alias} };`);
    }
    code.announceExports(names);
    for (const each of names) {
      code.line(`${this.utilities}.defineGetter(exports, "${each}", () => ${code.lazyRequire(from)});`);
    }
  }

  addTo(files: GeneratedFiles): void {
    if (this.declarations.isEmpty) this.declarations.line("export {};");
    files.set(`${this.path}.js`, this.code.text());
    files.set(`${this.path}.d.ts`, this.declarations.text());
  }

  private source(from: string): string {
    return this.declarations.literal(specifier(this.path, from));
  }
}
