// A passphrase or a key service goes along with a stack. A key that its service keeps must be replaced.
import { overriddenUrl } from "@purlin/protocol/secrets-providers";
import { predecessorsOf, succeeding, type SecretsManager, type SecretsProvider, type StackState } from "@purlin/state";
import { moveFileTo } from "../config/stack-secrets.js";
import { UserError } from "../error-codes.js";
import type { StackSession } from "../workspace/index.js";
import { ownKeyFor } from "../workspace/stack-keys.js";

export function staysInService(provider: SecretsProvider | undefined): boolean {
  return provider?.type === "service";
}

/** The key of the stack's file where that names none. */
function unnamedKey({ stored }: StackSession, state: StackState): SecretsProvider | undefined {
  return state.secretsProvider ?? stored.ownKey;
}

/** The key that the stack gets at its destination. Nothing, if it has none. `url` is what the user asked for. */
export async function keyAtDestination(
  source: StackSession,
  state: StackState,
  target: StackSession,
  url: string | undefined,
): Promise<SecretsManager | undefined> {
  const { keyring, env } = target.workspace;
  const current = unnamedKey(source, state);
  if (!current || !staysInService(current)) {
    if (url === undefined) return current && source.workspace.keyring.open(current);
    throw new UserError("The stack's key goes along with it, so there is no provider to choose.", {
      code: "stack/cannot-migrate",
      fix: "Migrate without one, and then run `purlin stack change-secrets-provider`.",
    });
  }
  // Its file must be rewritten, so this throws outside the stack's project.
  const inFile = (await source.openFile()).secretsProvider;
  const known = inFile ?? ownKeyFor(target, url);
  return known ? keyring.open(known) : keyring.create(url && overriddenUrl(url, env));
}

/** Keys that the stack had earlier stay readable. The destination must exist by now, since its key may be used. */
export async function withEarlierKeys(
  source: StackSession,
  { secretsProvider: current }: StackState,
  next: SecretsManager,
): Promise<SecretsManager> {
  const hasEarlierKeys = current && staysInService(current) && predecessorsOf(current).size > 0;
  return hasEarlierKeys ? succeeding([source.workspace.keyring.open(current)], next) : next;
}

/** It can be repeated. A rehearsal saves nothing, and fails where the real thing would. */
export async function moveStackFile(
  source: StackSession,
  state: StackState,
  next: SecretsManager | undefined,
  { isRehearsal }: { readonly isRehearsal: boolean },
): Promise<boolean> {
  const current = unnamedKey(source, state);
  if (!next || !staysInService(current)) return false;
  const { keyring } = source.workspace;
  if (isRehearsal) await moveFileTo(next, await source.openFile(), keyring, current);
  else await source.editFile((file) => moveFileTo(next, file, keyring, current));
  return true;
}
