// Makes the index of each module export the overlay's files beside it.
import { posix } from "node:path";
import { UserError } from "../error-codes.js";
import type { PackageFiles } from "../packages/source.js";
import type { OverlayFile } from "./sources.js";

/** Node finds the names for `import { ... }` by this function's name, which is the one that `tsc` emits. */
const EXPORT_STAR = `
function __exportStar(source, target) {
  for (const name of Object.keys(source)) {
    if (name === "default" || Object.hasOwn(target, name)) continue;
    Object.defineProperty(target, name, { enumerable: true, configurable: true, get: () => source[name] });
  }
}
`;
const NEW_INDEX = '"use strict";\nObject.defineProperty(exports, "__esModule", { value: true });\n';

export class Indexes {
  /** The new text of each index.js and index.d.ts that changes. */
  readonly texts = new Map<string, string>();
  /** The folders of modules that only the overlay has. */
  readonly added: string[] = [];
  /** For each module's folder, the `export` lines that the overlay adds to its declarations. */
  readonly exportLines = new Map<string, string[]>();

  constructor(
    private readonly generated: PackageFiles,
    overlay: readonly OverlayFile[],
  ) {
    const exported = overlay.filter(({ isExported }) => isExported);
    // Modules come first, so that a file which imports the index finds them while it loads.
    for (const { path, source } of exported) this.ensureModule(posix.dirname(path), source);
    for (const { module } of exported) this.exportFile(module!);
  }

  private append(path: string, text: string): void {
    this.texts.set(path, (this.texts.get(path) ?? String(this.generated.get(path)?.content ?? "")) + text);
  }

  private declare(folder: string, line: string): void {
    this.exportLines.set(folder, [...(this.exportLines.get(folder) ?? []), line]);
    this.append(posix.join(folder, "index.d.ts"), `${line}\n`);
  }

  private ensureModule(folder: string, source: string): void {
    const index = posix.join(folder, "index.js");
    if (this.generated.has(index) || this.texts.has(index)) return;
    const [parent, name] = [posix.dirname(folder), posix.basename(folder)];
    const isTaken = [...this.generated.keys()].some((path) =>
      [`${folder}.js`, index].some((own) => own.toLowerCase() === path.toLowerCase()),
    );
    if (isTaken || !/^[a-zA-Z][\w]*$/.test(name)) {
      const problem = `The package has no module ${folder}, and a new one cannot have that name.`;
      throw new UserError(problem, { code: "overlay/clash", at: { file: source }, fix: "Rename the folder." });
    }
    this.ensureModule(parent, source);
    this.added.push(folder);
    this.append(index, NEW_INDEX);
    this.declare(parent, `export * as ${name} from "./${name}/index.js";`);
    const utilities = JSON.stringify(`./${posix.relative(parent, "utilities.js")}`);
    const getter = `require(${utilities}).defineGetter(exports, "${name}", () => require("./${name}/index.js"));`;
    // Node finds the names for `import { ... }` by looking for assignments.
    this.append(posix.join(parent, "index.js"), `exports.${name} = undefined;\n${getter}\n`);
  }

  /** The file loads with its module, and not on first use, since it may add methods to a generated class. */
  private exportFile(module: string): void {
    const folder = posix.dirname(module);
    const index = posix.join(folder, "index.js");
    const specifier = JSON.stringify(`./${posix.basename(module)}.js`);
    if (!this.texts.get(index)?.includes(EXPORT_STAR)) this.append(index, EXPORT_STAR);
    this.append(index, `__exportStar(require(${specifier}), exports);\n`);
    this.declare(folder, `export * from ${specifier};`);
  }
}
