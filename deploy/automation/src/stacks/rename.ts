// Renames a stack, with its config file. The file is copied first and removed last, so either name has its config.
import { rmSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import type { StackRef } from "@purlin/state";
import { readIfPresent, replaceFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import type { StackSession } from "../workspace/index.js";
import { openSnapshot } from "./edit.js";
import { renameStackUrns } from "./edits/rename.js";
import { isCurrent, stackExists } from "./manage.js";

interface ConfigMove {
  readonly from: string;
  readonly to: string;
}

/** Where the stack's config file is and where it must go, if there is one to move. */
async function configMove(session: StackSession, to: StackRef): Promise<ConfigMove | undefined> {
  const file = session.isLocal ? await session.openFile() : undefined;
  if (!file?.exists || to.name === session.ref.name) return undefined;
  return { from: file.path, to: join(session.project.stackConfigDir, `Pulumi.${to.name}${extname(file.path)}`) };
}

/** False if there was no need: a file with the same content is the copy that an earlier try made. */
function copyConfig({ from, to }: ConfigMove): boolean {
  const [content, existing] = [readIfPresent(from), readIfPresent(to)];
  if (!content || existing?.equals(content)) return false;
  if (!existing) {
    replaceFile(to, content, { mode: statSync(from).mode });
    return true;
  }
  throw new UserError("The new name has a config file already.", {
    code: "stack/config-exists",
    at: { file: to },
    fix: "Move that file away, or choose another name.",
  });
}

/** One of two files that are the same can go. One that has been edited stays. */
function removeTwin(file: string, twin: string): void {
  const content = readIfPresent(twin);
  if (content && readIfPresent(file)?.equals(content)) rmSync(file);
}

export async function renameStack(session: StackSession, newName: string): Promise<StackSession> {
  const { workspace, ref, stored } = session;
  const qualified = newName.includes("/") ? newName : `${ref.organization}/${newName}`;
  const to = (await workspace.backend()).parseStackName(qualified, ref.project);
  const renamed = await workspace.session(to);
  const config = await configMove(session, to);
  const onCommit = async (): Promise<void> => {
    if (config && !readIfPresent(config.to)) copyConfig(config);
    if (config) removeTwin(config.from, config.to);
    if (await isCurrent(session)) await workspace.select(renamed.isLocal ? to : undefined);
  };
  if (await stored.finishRename(to, onCommit)) return renamed;
  if (await renamed.stored.exists()) throw stackExists(to);
  await session.withLock({ operation: "stack rename" }, async (locked) => {
    const { snapshot, secrets } = await openSnapshot(session, locked.state);
    const record = { kind: "rename", result: "succeeded", startTime: Math.floor(Date.now() / 1000) } as const;
    const isCopied = config && copyConfig(config);
    try {
      await locked.rename(to, renameStackUrns(snapshot, to.name, to.project), { secrets, record, onCommit });
    } catch (error) {
      const isUndone = await stored.exists().catch(() => false);
      if (isCopied && isUndone) removeTwin(config.to, config.from);
      throw error;
    }
  });
  return renamed;
}
