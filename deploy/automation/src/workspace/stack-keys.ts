// Finds a stack's key from its file, its state and its history.
import type { StackFile } from "@purlin/project";
import { overriddenUrl, providerUrl } from "@purlin/protocol/secrets-providers";
import {
  isInLineage,
  unlockLineage,
  type Crypter,
  type SecretsManager,
  type SecretsProvider,
  type StackState,
} from "@purlin/state";
import { errorCode, isUserError } from "@purlin/support";
import * as keyChoice from "../config/stack-secrets.js";
import { UserError } from "../error-codes.js";
import type { StackSession } from "./stack-session.js";

/** Config can be worked on while the state is damaged or not yet made, if the file names a key. */
async function readForKey(session: StackSession, file: StackFile): Promise<StackState | undefined> {
  try {
    return await session.read();
  } catch (error) {
    const code = errorCode(error);
    if (file.secretsProvider && (code?.startsWith("state/") || code === "stack/not-found")) return undefined;
    throw error;
  }
}

async function keySources(session: StackSession, file: StackFile, given?: StackState): Promise<keyChoice.KeySources> {
  const state = given ?? (await readForKey(session, file));
  return { file, inState: state?.secretsProvider, ownKey: session.stored.ownKey, stored: session.stored };
}

function chooseSecrets(session: StackSession, sources: keyChoice.KeySources, url?: string): Promise<SecretsManager> {
  const { keyring, env } = session.workspace;
  const { file } = sources;
  return keyChoice.stackSecrets({
    ...sources,
    keyring,
    url,
    env,
    edit: (change) => (session.isEditing(file) ? change(file) : session.editFile(change)),
  });
}

/** Names the stack's key, and changes nothing. */
export async function currentProvider(
  session: StackSession,
  file: StackFile,
  state?: StackState,
): Promise<SecretsProvider | undefined> {
  return keyChoice.currentProvider(await keySources(session, file, state));
}

export async function currentSecrets(
  session: StackSession,
  file: StackFile,
  state?: StackState,
): Promise<SecretsManager> {
  return chooseSecrets(session, await keySources(session, file, state));
}

/** The service's key, if that is what `url` asks for. On a service it is the default. */
export function ownKeyFor({ stored }: StackSession, url: string | undefined): SecretsProvider | undefined {
  if (url === "service" && !stored.ownKey) {
    const fix = "Use passphrase, or the URL of a key service.";
    throw new UserError("This backend keeps no keys.", { code: "backend/not-a-service", fix });
  }
  return !url || url === "default" || url === "service" ? stored.ownKey : undefined;
}

/** The key for a stack that is about to be made. `url` is `passphrase`, `service`, or the URL of a key service. */
export async function firstSecrets(session: StackSession, url: string | undefined): Promise<SecretsManager> {
  const { keyring, env } = session.workspace;
  const ownKey = ownKeyFor(session, url);
  if (!session.isLocal) return ownKey ? keyring.open(ownKey) : keyring.create(url && overriddenUrl(url, env));
  const file = await session.openFile();
  const named = file.secretsProvider ? providerUrl(file.secretsProvider) : file.secretsProviderUrl;
  if (url === "service" && named) {
    throw new UserError(`The file names the secrets provider ${named}.`, {
      code: "secrets/other-key",
      at: { file: file.path },
      fix: "Keep that provider for now, and then move with `purlin stack change-secrets-provider service`.",
    });
  }
  return chooseSecrets(session, { file, ownKey }, ownKey ? undefined : url);
}

/** The key that the file's secrets are under as they stand. The state is read only if the file is not enough. */
export async function unlockFile(session: StackSession, file: StackFile): Promise<Crypter> {
  const { keyring } = session.workspace;
  const inFile = file.secretsProvider && keyring.open(file.secretsProvider);
  try {
    if (inFile) return await inFile.unlock({ mayAsk: false });
  } catch (error) {
    if (!isUserError(error)) throw error;
  }
  const state = await readForKey(session, file);
  // Opening the state's key makes the keys before it known, and the file may be under one of those.
  const inState = state?.secretsProvider && keyring.open(state.secretsProvider);
  const unnamed = inState && !inFile ? await currentProvider(session, file, state) : undefined;
  return (inFile ?? (unnamed && keyring.open(unnamed)) ?? (await currentSecrets(session, file, state))).unlock();
}

/** The state's key, and each key that it replaced. */
export async function unlockStateLineage(session: StackSession, file: StackFile): Promise<Crypter[]> {
  const provider = (await readForKey(session, file))?.secretsProvider;
  if (!provider || !isInLineage(file.secretsProvider ?? provider, provider)) return [];
  return [...(await unlockLineage(session.workspace.keyring.open(provider))).values()];
}

/** The key of the state that an update left. Nothing, if that state is missing or damaged. */
export async function providerAt({ stored }: StackSession, version: number): Promise<SecretsProvider | undefined> {
  try {
    return (await stored.stateAt(version)).secretsProvider;
  } catch (error) {
    if (["state/damaged", "stack/no-version"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** The history stands in for a damaged state, and shows a file from before a change of key for what it is. */
export async function lastKnownProvider(session: StackSession): Promise<SecretsProvider | undefined> {
  const [latest] = await session.stored.history({ pageSize: 1 });
  const inState = latest && (await providerAt(session, latest.version));
  return session.isLocal ? keyChoice.currentProvider({ file: await session.openFile(), inState }) : inState;
}

/** A file with a key that the state knows nothing of may serve a stack of this name on another backend. */
export function hasForeignKey(
  { secretsProvider: inFile }: StackFile,
  { secretsProvider: inState }: StackState,
): boolean {
  return inFile !== undefined && inState !== undefined && !isInLineage(inFile, inState);
}
