// Moves a stack to another backend. At most one copy is live at any moment:
// the new one is made with a mark, the old one gets a mark, and only then does the new one lose its own.
import { randomUUID } from "node:crypto";
import { migrationOf } from "@purlin/state";
import type { LockedStack, Migration, SecretsManager } from "@purlin/state";
import type { MigrateOptions as PublicOptions } from "../api/options.js";
import type { MigrateResult } from "../api/results.js";
import { UserError } from "../error-codes.js";
import { replacementRecord } from "../recovery/record.js";
import { isCurrent } from "../stacks/manage.js";
import type { StackSession } from "../workspace/index.js";
import { backendAtDestination, destinationOf } from "./destination.js";
import { copyHistory } from "./history.js";
import { keyAtDestination, moveStackFile, withEarlierKeys } from "./keys.js";
import { newCopyIsGone, notTheLiveCopy } from "./marks.js";

interface MigrateOptions extends PublicOptions {
  readonly lockTimeoutMs?: number;
}

interface Side {
  readonly session: StackSession;
  readonly backend: string;
}

const LOCK = { operation: "stack migrate" };

function markFor(role: Migration["role"], id: string, other: Side): Migration {
  return { role, id, backend: other.backend, stack: other.session.ref.fullName };
}

function pointsAt(mark: Migration, side: Side): boolean {
  return mark.backend === side.backend && mark.stack === side.session.ref.fullName;
}

/** Takes the lock itself, since a session refuses a copy that has a mark. */
async function underLock<Result>(
  { session }: Side,
  timeoutMs: number | undefined,
  work: (locked: LockedStack) => Promise<Result>,
): Promise<Result> {
  const locked = await session.stored.lock({ ...LOCK, timeoutMs });
  return work(locked).finally(() => locked.release());
}

class StackMigration {
  constructor(
    private readonly source: Side,
    private readonly original: LockedStack,
    private readonly target: Side,
    private readonly options: MigrateOptions,
  ) {}

  /** Resolves with whether the stack's file has a new key. */
  async run(): Promise<boolean> {
    const { source, target } = this;
    const own = migrationOf(this.original.state);
    const exists = await target.session.stored.exists();
    const theirs = exists ? migrationOf(await target.session.stored.read()) : undefined;
    const isHalfWay = own?.role === "left" && theirs?.role === "arriving" && own.id === theirs.id;
    if (isHalfWay) return this.activate(own.id);
    if (own && (own.role === "arriving" || !pointsAt(own, target))) throw notTheLiveCopy(source.session.ref, own);
    if (own && (!exists || theirs?.role === "arriving")) throw newCopyIsGone(source.session.ref, own);
    if (own) return false;

    const next = await keyAtDestination(
      source.session,
      this.original.state,
      target.session,
      this.options.secretsProvider,
    );
    if (exists) await this.removeLeftover();
    const id = randomUUID();
    await this.copy(id, next);
    await this.original.save(this.original.state.sealed(), { migration: markFor("left", id, target), force: true });
    return this.activate(id);
  }

  /** What an earlier try left may be out of date by now, as is a copy that this very stack once moved away from. */
  private removeLeftover(): Promise<void> {
    const { source, target } = this;
    return underLock(target, this.options.lockTimeoutMs, async (locked) => {
      const mark = migrationOf(locked.state);
      if (mark && pointsAt(mark, source)) return locked.remove();
      throw new UserError(`The stack '${target.session.ref.fullName}' already exists in ${target.backend}.`, {
        code: "stack/exists",
        fix: "Rename one of the two, or remove that one with `purlin stack rm --preserve-config`.",
      });
    });
  }

  private async copy(id: string, firstKey: SecretsManager | undefined): Promise<void> {
    const { session } = this.source;
    const { state } = this.original;
    const { stored } = this.target.session;
    await stored.create(firstKey?.provider, markFor("arriving", id, this.source));
    await this.inOwnCopy(id, async (locked) => {
      const next = firstKey && (await withEarlierKeys(session, state, firstKey));
      await moveStackFile(session, state, next, { isRehearsal: true });
      await copyHistory(session, locked, next);
      await locked.replace(state, session.workspace.keyring, { secrets: next, force: true });
    });
    const tags = await session.stored.tags();
    await stored.changeTags(() => tags);
  }

  private activate(id: string): Promise<boolean> {
    const { source, target } = this;
    return this.inOwnCopy(id, async (locked) => {
      const provider = locked.state.secretsProvider;
      const next = provider && target.session.workspace.keyring.open(provider);
      const hasNewKey = await moveStackFile(source.session, this.original.state, next, { isRehearsal: false });
      const record = await replacementRecord(source.session, `Migrated from ${source.backend}`);
      await locked.save(locked.state.sealed(), { migration: null, record, force: true });
      return hasNewKey;
    });
  }

  private inOwnCopy<Result>(id: string, work: (locked: LockedStack) => Promise<Result>): Promise<Result> {
    return underLock(this.target, this.options.lockTimeoutMs, async (locked) => {
      if (migrationOf(locked.state)?.id === id) return work(locked);
      throw new UserError("Another migration of this stack has taken over.", { code: "stack/cannot-migrate" });
    });
  }
}

/** With its config, secrets, tags and history. It can be interrupted anywhere and run again. */
export async function migrateStack(session: StackSession, options: MigrateOptions): Promise<MigrateResult> {
  const destination = await destinationOf(session, options.to);
  try {
    const backend = await backendAtDestination(destination, session);
    const { project = session.project.name, name } = session.ref;
    const ref = backend.parseStackName(`${options.organization ?? backend.defaultOrganization}/${project}/${name}`);
    const source = { session, backend: (await session.workspace.backend()).displayUrl };
    const target = { session: await destination.session(ref), backend: backend.displayUrl };
    if (source.backend === target.backend && session.ref.fullName === ref.fullName) {
      throw new UserError(`The stack is in ${target.backend} already.`, { code: "stack/cannot-migrate" });
    }
    const hasNewKey = await underLock(source, options.lockTimeoutMs, (original) => {
      return new StackMigration(source, original, target, options).run();
    });
    if (target.session.isLocal && (await isCurrent(session))) await destination.select(ref);
    return { backend: target.backend, stack: ref.fullName, hasNewKey };
  } finally {
    await destination.close();
  }
}
