// Exports a stack's state, and replaces it with an exported one.
import { splitUrn } from "@purlin/protocol/urn";
import { jsonChunks, migrationOf, parseDeployment, withoutMigration } from "@purlin/state";
import type { ExportedDeployment, StackRef, StackState } from "@purlin/state";
import { checkIntegrity, type Snapshot } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { requireLiveCopy } from "../migration/marks.js";
import { replacementRecord } from "../recovery/record.js";
import type { StackSession } from "../workspace/index.js";

export interface ExportOptions {
  readonly showSecrets?: boolean;
  /** An update of the history. The latest state by default. */
  readonly version?: number;
}

/** A copy that a migration has left behind can still be exported, which is the way back if the other is lost. */
async function latestState({ stored, ref }: StackSession): Promise<StackState> {
  const state = await stored.read();
  return migrationOf(state)?.role === "left" ? withoutMigration(state) : requireLiveCopy(ref, state);
}

export async function exportStack(session: StackSession, options: ExportOptions = {}): Promise<ExportedDeployment> {
  const state = await (options.version === undefined ? latestState(session) : session.stored.stateAt(options.version));
  return state.export(options.showSecrets ? session.workspace.keyring : undefined);
}

/** The text that `stack export` prints, in pieces, since it may be longer than any string. */
export function* exportText(exported: ExportedDeployment): Generator<Buffer> {
  yield* jsonChunks(exported, "    ");
  yield Buffer.from("\n");
}

const MOST_PROBLEMS_SHOWN = 10;

function problemsOf(snapshot: Snapshot, ref: StackRef): string[] {
  const pending = snapshot.pendingOperations.map(({ resource }) => resource);
  const foreign = [...snapshot.resources, ...pending].find(({ urn }) => splitUrn(urn).stack !== ref.name);
  const problems = checkIntegrity(snapshot).map(({ message }) => message);
  if (foreign) problems.unshift(`${foreign.urn} is not of the stack '${ref.name}'.`);
  return problems.slice(0, MOST_PROBLEMS_SHOWN);
}

export interface ImportOptions {
  /** Names the bytes in messages. */
  readonly origin: string;
  /** Accept a state that is invalid or is of another stack. */
  readonly force?: boolean;
}

/** Resolves with the address of a backup of the old state. Pending operations are kept, since their objects may exist. */
export async function importStack(session: StackSession, bytes: Buffer, options: ImportOptions): Promise<string> {
  const { keyring, context } = session.workspace;
  const { origin, force } = options;
  const parsed = parseDeployment(bytes, origin);
  const snapshot = parsed.sealed();
  const problems = problemsOf(snapshot, session.ref);
  if (problems.length > 0 && !force) {
    throw new UserError(`This state was not imported:\n${problems.map((problem) => `  ${problem}`).join("\n")}`, {
      code: "stack/bad-import",
      at: { file: origin },
      fix: "Correct the file, or pass --force to import it as it is.",
    });
  }
  const record = await replacementRecord(session, "Imported state");
  const backup = await session.withLock({ operation: "stack import", allowDamaged: true }, async (locked) =>
    locked.replace(parsed, keyring, { force, record, secrets: await session.stateSecrets(locked.state) }),
  );
  for (const problem of problems) context.notice?.(problem);
  for (const { type, resource } of snapshot.pendingOperations) {
    context.notice?.(
      `The state has an interrupted operation: ${type} ${resource.urn}. Settle it with \`purlin refresh\`.`,
    );
  }
  return backup;
}
