// Which files an update has read and which it has written.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { namedPaths, type RunRecord } from "@purlin/display";
import { ancestors, packagePath } from "@purlin/support";

/** The CLI reads the first two itself. The others are for programs that tell nothing of what they read. */
const ALWAYS_READ = /^(Pulumi.*\.(ya?ml|json)|tsconfig.*\.json|.*\.(py|go))$/;
const MODULE = /\.([cm]?[jt]sx?|json)$/;
const NOT_USERS = /^(node_modules$|\.[^.])/;

export class FileUse {
  readonly #projectDir: string;
  readonly #logged = { read: new Set<string>(), wrote: new Set<string>(), sought: new Set<string>() };
  /** Each stands for all that is inside it too. */
  readonly #named: { read: Set<string>; written: Set<string> };

  /** `log` is the file that the program's process has written. `record` is absent if the update did not start. */
  constructor(projectDir: string, log: string, record: RunRecord | undefined) {
    this.#projectDir = realpathSync(projectDir);
    // The last line is empty, or was cut short by a kill.
    for (const line of readFileSync(log, "utf8").split("\n").slice(0, -1)) {
      const [use, path] = JSON.parse(line) as ["read" | "wrote" | "sought", string];
      this.#logged[use].add(path);
    }
    const named = record ? namedPaths(record) : { read: [], written: [] };
    const absolute = (paths: string[]): Set<string> => new Set(paths.map((path) => resolve(this.#projectDir, path)));
    this.#named = { read: absolute(named.read), written: absolute(named.written) };
    // Commands run there and the loader lists it, which says nothing of any one file.
    for (const paths of [this.#logged.read, this.#named.read]) paths.delete(this.#projectDir);
  }

  /** Whether the update goes by this file, and is not known to have written it. */
  isInput(path: string): boolean {
    const { read, wrote } = this.#logged;
    if (wrote.has(path) || this.#named.written.has(path)) return false;
    if (read.has(path) || read.has(dirname(path)) || ALWAYS_READ.test(basename(path))) return true;
    return ancestors(path).some((each) => this.#named.read.has(each));
  }

  /** The user's files that the program has read, wherever they are, such as those of a workspace's library. */
  filesToFollow(): string[] {
    return [...this.#logged.read].filter((path) => this.#isUsers(path) && this.isInput(path) && isOrdinaryFile(path));
  }

  /** The modules that the program has looked for in vain. One of them may be what a failed update lacked. */
  missingModules(): string[] {
    return [...this.#logged.sought].filter((path) => MODULE.test(path) && this.#isUsers(path) && !existsSync(path));
  }

  #isUsers(path: string): boolean {
    const folders = relative(this.#projectDir, dirname(path)).split(sep);
    return !path.startsWith(packagePath("dist") + sep) && !folders.some((name) => NOT_USERS.test(name));
  }
}

/** The files under /proc have no size. */
function isOrdinaryFile(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size > 0;
  } catch {
    return false;
  }
}
