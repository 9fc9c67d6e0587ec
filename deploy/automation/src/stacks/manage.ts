// Creates and removes stacks.
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { StackFile } from "@purlin/project";
import { migrationOf, type StackRef } from "@purlin/state";
import { isUserError, pulumiHome } from "@purlin/support";
import { readIfPresent, replaceFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import type { StackSession, Workspace } from "../workspace/index.js";
import { firstSecrets, hasForeignKey } from "../workspace/stack-keys.js";

export interface InitOptions {
  /** `passphrase`, or the URL of a key service. */
  readonly secretsProvider?: string;
  /** True by default. */
  readonly select?: boolean;
  readonly copyConfigFrom?: StackSession;
}

export function stackExists({ fullName }: StackRef): UserError {
  return new UserError(`The stack '${fullName}' already exists.`, {
    code: "stack/exists",
    fix: "Choose another name, or use that stack with `purlin stack select`.",
  });
}

/** The stack exists by now, so a home that cannot be written must not read as a failure to make it. */
async function selectNew({ workspace, ref }: StackSession): Promise<void> {
  try {
    await workspace.select(ref);
  } catch (error) {
    if (!isUserError(error)) throw error;
    workspace.context.notice?.(`The stack is not selected, so pass --stack ${ref.name}. ${error.problem}`);
  }
}

async function copyConfig(original: StackSession, session: StackSession): Promise<void> {
  await (await import("../config/copy.js")).copyConfig(original, session);
}

async function copyConfigOrRemove(original: StackSession, session: StackSession): Promise<void> {
  try {
    await copyConfig(original, session);
  } catch (error) {
    await removeStack(session, { preserveConfig: true }).catch(() => undefined);
    throw error;
  }
}

export async function initStack(workspace: Workspace, name: string, options: InitOptions = {}): Promise<StackSession> {
  const session = await workspace.session(await workspace.parseStackName(name));
  if (await session.stored.exists()) throw stackExists(session.ref);
  workspace.requireLastingBackend();
  const secrets = await firstSecrets(session, options.secretsProvider);
  const { copyConfigFrom: original } = options;
  // The stack is made last, so that a run which stops before it is done can be repeated. A service's key comes with it.
  const hasKeyAlready = secrets.provider.type !== "service";
  if (original && hasKeyAlready) await copyConfig(original, session);
  await session.stored.create(secrets.provider);
  if (original && !hasKeyAlready) await copyConfigOrRemove(original, session);
  if (options.select !== false && session.isLocal) await selectNew(session);
  return session;
}

export async function isCurrent({ workspace, ref }: StackSession): Promise<boolean> {
  return (await workspace.currentStack())?.fullName === ref.fullName;
}

export interface RemoveOptions {
  /** Forget the resources that the stack still has. */
  readonly force?: boolean;
  readonly preserveConfig?: boolean;
  readonly removeBackups?: boolean;
}

/** The file may be the only copy of its config, and may serve a stack of this name on another backend. */
async function removeConfigFile({ workspace, project }: StackSession, file: StackFile): Promise<void> {
  const content = file.config.size > 0 ? readIfPresent(file.path) : undefined;
  if (content) {
    const copy = join(pulumiHome(workspace.context), "removed", project.name, `${Date.now()}-${basename(file.path)}`);
    replaceFile(copy, content, { private: true });
    workspace.context.notice?.(`${basename(file.path)} is removed with the stack. A copy is kept at ${copy}`);
  }
  await rm(file.path, { force: true });
}

export async function removeStack(session: StackSession, options: RemoveOptions = {}): Promise<void> {
  const file = session.isLocal && !options.preserveConfig ? await session.openFile() : undefined;
  const lock = { operation: "stack rm", allowDamaged: options.force, allowMigrated: true };
  const reasonToKeepFile = await session.withLock(lock, async (locked) => {
    const { resources, pendingOperations } = locked.state.sealed();
    const migration = migrationOf(locked.state);
    if (migration && !options.force) {
      throw new UserError(`The stack '${session.ref.name}' marks a migration between here and ${migration.backend}.`, {
        code: "stack/migrated",
        fix: "Once the stack works on the other backend, pass --force to remove this copy.",
      });
    }
    if (resources.length + pendingOperations.length > 0 && !options.force) {
      throw new UserError(`The stack '${session.ref.name}' still has resources.`, {
        code: "stack/not-empty",
        fix: "Run `purlin destroy` first. With --force the stack is removed, and its resources are left running.",
      });
    }
    const { state } = locked;
    await locked.remove({ removeBackups: options.removeBackups });
    if (migration) return "it serves the stack's other copy";
    return file && hasForeignKey(file, state) ? "its key is not this stack's" : undefined;
  });
  if (file && reasonToKeepFile) session.workspace.context.notice?.(`${file.path} was kept: ${reasonToKeepFile}.`);
  else if (file) await removeConfigFile(session, file);
  if (await isCurrent(session)) await session.workspace.select(undefined);
}
