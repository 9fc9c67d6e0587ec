// Creates, lists, renames and removes stacks.
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { extname, join } from "node:path";
import type { StackRef } from "@purlin/state/backend/model";
import { isUserError, UserError } from "@purlin/support";
import type { StackSummary } from "../api/results.js";
import type { StackSession, Workspace } from "../workspace/index.js";
import { openSnapshot } from "./edit.js";
import { renameStackUrns } from "./edits/rename.js";

export interface InitOptions {
  /** `passphrase`, or the URL of a key service. */
  readonly secretsProvider?: string;
  /** True by default. */
  readonly select?: boolean;
}

function stackExists({ fullName }: StackRef): UserError {
  return new UserError(`The stack '${fullName}' already exists.`, {
    code: "stack/exists",
    fix: "Choose another name, or use that stack with `purlin stack select`.",
  });
}

export async function initStack(workspace: Workspace, name: string, options: InitOptions = {}): Promise<StackSession> {
  const session = await workspace.session(await workspace.parseStackName(name));
  if (await session.stored.exists()) throw stackExists(session.ref);
  workspace.requireLastingBackend();
  const secrets = await session.firstSecrets(options.secretsProvider);
  await session.stored.create(secrets.provider);
  if (options.select !== false && session.isLocal) await workspace.select(session.ref);
  return session;
}

export type { StackSummary };

export interface ListFilter {
  /** The stacks of every project. By default, those of the workspace's own. */
  readonly all?: boolean;
  readonly project?: string;
  /** `NAME` or `NAME=VALUE`. */
  readonly tag?: string;
  /** Give full names also to the stacks of the workspace's project. */
  readonly qualified?: boolean;
}

async function hasTag({ stored }: StackSession, filter: string): Promise<boolean> {
  const tags = Object.entries(await stored.tags());
  return tags.some(([name, value]) => filter === name || filter === `${name}=${value}`);
}

async function summarizeStack(session: StackSession, current: StackRef | undefined): Promise<StackSummary> {
  const { ref, stored, workspace } = session;
  const summary = {
    name: session.isLocal ? ref.name : ref.fullName,
    current: ref.fullName === current?.fullName,
    updateInProgress: await stored.isLocked(),
  };
  try {
    const { updatedAt, resourceCount } = await stored.read();
    return { ...summary, lastUpdate: updatedAt?.toISOString(), resourceCount: updatedAt && resourceCount };
  } catch (error) {
    // One damaged stack must not hide the others.
    if (!isUserError(error)) throw error;
    workspace.context.notice?.(error.message);
    return summary;
  }
}

const STACKS_READ_AT_ONCE = 16;

export async function listStacks(workspace: Workspace, filter: ListFilter = {}): Promise<StackSummary[]> {
  const project = filter.project ?? (filter.all ? undefined : workspace.project.name);
  const refs = await (await workspace.backend()).listStacks(project);
  const current = await workspace.currentStack();
  const describe = async (ref: StackRef): Promise<StackSummary[]> => {
    const session = await workspace.session(ref);
    if (filter.tag && !(await hasTag(session, filter.tag))) return [];
    const summary = await summarizeStack(session, current);
    return [filter.qualified ? { ...summary, name: ref.fullName } : summary];
  };
  const summaries: StackSummary[] = [];
  for (let start = 0; start < refs.length; start += STACKS_READ_AT_ONCE) {
    summaries.push(...(await Promise.all(refs.slice(start, start + STACKS_READ_AT_ONCE).map(describe))).flat());
  }
  return summaries;
}

async function isCurrent({ workspace, ref }: StackSession): Promise<boolean> {
  return (await workspace.currentStack())?.fullName === ref.fullName;
}

export interface RemoveOptions {
  /** Forget the resources that the stack still has. */
  readonly force?: boolean;
  readonly preserveConfig?: boolean;
  readonly removeBackups?: boolean;
}

export async function removeStack(session: StackSession, options: RemoveOptions = {}): Promise<void> {
  const file = session.isLocal && !options.preserveConfig ? await session.openFile() : undefined;
  const isForeign = await session.withLock({ operation: "stack rm", allowDamaged: options.force }, async (locked) => {
    const { resources, pendingOperations } = locked.state.sealed();
    if (resources.length + pendingOperations.length > 0 && !options.force) {
      throw new UserError(`The stack '${session.ref.name}' still has resources.`, {
        code: "stack/not-empty",
        fix: "Run `purlin destroy` first. With --force the stack is removed, and its resources are left running.",
      });
    }
    const { state } = locked;
    await locked.remove({ removeBackups: options.removeBackups });
    return file && session.isFileOfAnother(file, state);
  });
  if (file && !isForeign) await rm(file.path, { force: true });
  if (await isCurrent(session)) await session.workspace.select(undefined);
}

/** Where the stack's config file is and where it must go, if there is one to move. */
async function configMove(session: StackSession, to: StackRef): Promise<{ from: string; to: string } | undefined> {
  const file = session.isLocal ? await session.openFile() : undefined;
  if (!file?.exists || to.name === session.ref.name) return undefined;
  const path = join(session.project.stackConfigDir, `Pulumi.${to.name}${extname(file.path)}`);
  if (!existsSync(path)) return { from: file.path, to: path };
  throw new UserError("The new name has a config file already.", {
    code: "stack/config-exists",
    at: { file: path },
    fix: "Move that file away, or choose another name.",
  });
}

export async function renameStack(session: StackSession, newName: string): Promise<StackSession> {
  const { workspace, ref } = session;
  const to = (await workspace.backend()).parseStackName(newName, ref.project);
  const renamed = await workspace.session(to);
  if (await renamed.stored.exists()) throw stackExists(to);
  const config = await configMove(session, to);
  await session.withLock({ operation: "stack rename" }, async (locked) => {
    const { snapshot, secrets } = await openSnapshot(session, locked.state);
    const record = { kind: "rename", result: "succeeded", startTime: Math.floor(Date.now() / 1000) } as const;
    await locked.rename(to, renameStackUrns(snapshot, to.name, to.project), { secrets, record });
  });
  if (config) await rename(config.from, config.to);
  if (await isCurrent(session)) await workspace.select(renamed.isLocal ? to : undefined);
  return renamed;
}
