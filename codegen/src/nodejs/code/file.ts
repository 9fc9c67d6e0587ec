import { specifier } from "../../text/paths.js";
import { Writer } from "../../text/writer.js";
import { JAVASCRIPT } from "../syntax.js";

/** One .js file. */
export class CodeFile extends Writer {
  /** `path` is from the package's root, with no extension. */
  constructor(readonly path: string) {
    super(JAVASCRIPT);
  }

  /** The name of utilities.js, whose loading also registers the package's resource classes. */
  importUtilities(): string {
    return this.importAs(specifier(this.path, "utilities"), "utilities");
  }

  /** An expression that loads another file of the package when it is evaluated. */
  lazyRequire(path: string): string {
    return `require(${this.literal(specifier(this.path, path))})`;
  }

  /** Adds a statement, set off by a blank line. */
  paragraph(code: string): void {
    this.gap();
    this.line(code);
  }

  /** Node finds the names for `import { ... }` by looking for assignments, and getters are none. */
  announceExports(names: readonly string[]): void {
    if (names.length === 0) return;
    if (!this.hasPrelude) this.addToPrelude([""]);
    this.addToPrelude(names.map((name) => `exports.${name} = undefined;`));
  }
}
