// Copies a stack's history to another backend, oldest first.
import { ciphertextsIn } from "@purlin/project";
import { reencryptConfig, type HistoryEntry, type LockedStack, type SecretsManager } from "@purlin/state";
import type { StackState } from "@purlin/state";
import { errorCode } from "@purlin/support";
import type { StackSession } from "../workspace/index.js";
import { staysInService } from "./keys.js";

const UNREADABLE = ["stack/no-version", "state/damaged", "secrets/undecryptable"];

/** Nothing, if the state is gone or damaged. One that only its service can open is proved to open. */
async function stateLeftBy({ stored, workspace }: StackSession, version: number): Promise<StackState | undefined> {
  try {
    const state = await stored.stateAt(version);
    if (staysInService(state.secretsProvider)) await state.snapshot(workspace.keyring);
    return state;
  } catch (error) {
    if (!UNREADABLE.includes(errorCode(error) ?? "")) throw error;
    workspace.context.notice?.(`The state of version ${version} cannot be read, so only its entry is copied.`);
    return undefined;
  }
}

async function withConfigUnder(next: SecretsManager, source: StackSession, entry: HistoryEntry): Promise<HistoryEntry> {
  const { ownKey } = source.stored;
  if (!ownKey || !entry.config || ciphertextsIn(entry.config.values()).length === 0) return entry;
  const earlier = await source.workspace.keyring.open(ownKey).unlock();
  return { ...entry, config: await reencryptConfig(entry.config, await next.unlock(), [earlier]) };
}

export async function copyHistory(
  source: StackSession,
  target: LockedStack,
  next: SecretsManager | undefined,
): Promise<void> {
  const { keyring, context } = source.workspace;
  for (const original of (await source.stored.history()).reverse()) {
    const state = await stateLeftBy(source, original.version);
    const secrets = staysInService(state?.secretsProvider ?? source.stored.ownKey) ? next : undefined;
    const entry = secrets ? await withConfigUnder(secrets, source, original) : original;
    if (await target.addToHistory({ entry, state, keyring, secrets })) continue;
    context.notice?.(
      "The destination takes no history from elsewhere. `stack history` on the old backend still has it.",
    );
    return;
  }
}
