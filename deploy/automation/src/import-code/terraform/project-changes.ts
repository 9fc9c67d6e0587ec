// Adds an import's packages to the project, and takes them out again if the import does not happen.
import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { addPackage, removePackage } from "@purlin/packaging/added";
import { readIfPresent, replaceFile } from "@purlin/support/files";
import type { StackSession } from "../../workspace/index.js";
import { BRIDGE, type ProviderPackage } from "./packages.js";

const EDITED_FILES = ["package.json", "terraform-providers.lock.json"];
/** Inner ones first. */
const MADE_FOLDERS = ["sdks", "node_modules/@pulumi", "node_modules"];

type Undo = () => Promise<unknown> | void;

function keepFile(path: string): Undo {
  const before = readIfPresent(path);
  return () => {
    if (!before) rmSync(path, { force: true });
    else if (!readIfPresent(path)?.equals(before)) replaceFile(path, before);
  };
}

function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

export class ProjectChanges {
  readonly #undos: Undo[] = [];

  private constructor(private readonly session: StackSession) {}

  /** From here on, `undo` also restores the stack's config. */
  static async begin(session: StackSession): Promise<ProjectChanges> {
    const changes = new ProjectChanges(session);
    const { dir, file } = session.project;
    const files = [file, (await session.openFile()).path, ...EDITED_FILES.map((name) => join(dir, name))];
    const absent = MADE_FOLDERS.map((name) => join(dir, name)).filter((folder) => !existsSync(folder));
    changes.#undos.push(() => absent.forEach(removeIfEmpty), ...files.map(keepFile));
    return changes;
  }

  async add({ addition, added }: ProviderPackage): Promise<void> {
    if (!addition) return;
    const { workspace } = this.session;
    const notice = (message: string): void => workspace.context.notice?.(message);
    const { dir, args, only } = addition;
    const request = { source: BRIDGE, dir, args, env: workspace.env, log: notice };
    const { name, version, missing } = await addPackage({ ...request, only });
    this.#undos.push(() => (added ? addPackage({ ...request, only: added.only }) : removePackage(request, name)));
    workspace.reloadProject();
    const part = only ? `, with --only ${only.join(",")}. Add it again for more types` : "";
    notice(`Added the package ${name} ${version}${part}.`);
    if (missing.length > 0) notice(`It depends on ${missing.join(", ")}. Run \`purlin install\`.`);
  }

  async undo(): Promise<void> {
    for (const undo of this.#undos.splice(0).reverse()) await undo();
    this.session.workspace.reloadProject();
  }
}
