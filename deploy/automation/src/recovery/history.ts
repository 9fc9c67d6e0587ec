import { ciphertextsIn } from "@purlin/project";
import { decryptAll, unlockLineage, type HistoryEntry } from "@purlin/state";
import { toEntry, type ConfigEntry, type Decrypt } from "../config/read.js";
import type { StackSession } from "../workspace/index.js";
import { currentProvider } from "../workspace/stack-keys.js";

/** Pulumi's JSON shape for an entry of `stack history`. */
export interface UpdateInfo {
  version: number;
  kind: string;
  startTime: string;
  message: string;
  environment: Record<string, string>;
  config: Record<string, ConfigEntry>;
  result: string;
  endTime: string;
  resourceChanges: Record<string, number>;
}

export interface HistoryOptions {
  /** Everything by default. */
  readonly pageSize?: number;
  readonly page?: number;
  readonly showSecrets?: boolean;
}

/** What Pulumi shows for a value that was encrypted with an earlier key. */
const UNDER_ANOTHER_KEY = "ERROR_UNABLE_TO_DECRYPT";

async function lenientDecrypter(session: StackSession, ciphertexts: readonly string[]): Promise<Decrypt> {
  const provider = session.isLocal
    ? await currentProvider(session, await session.openFile())
    : (await session.read()).secretsProvider;
  const lineage = provider && (await unlockLineage(session.workspace.keyring.open(provider)));
  const plaintexts = await decryptAll(lineage?.values() ?? [], ciphertexts);
  return (ciphertext) => plaintexts.get(ciphertext) ?? UNDER_ANOTHER_KEY;
}

function toInfo(entry: HistoryEntry, decrypt: Decrypt | undefined): UpdateInfo {
  const config = [...(entry.config ?? [])].map(([key, value]) => [key, toEntry(value, decrypt)] as const);
  return {
    version: entry.version,
    kind: entry.kind,
    startTime: new Date(entry.startTime * 1000).toISOString(),
    message: entry.message ?? "",
    environment: { ...entry.environment },
    config: Object.fromEntries(config),
    result: entry.result,
    endTime: new Date((entry.endTime || entry.startTime) * 1000).toISOString(),
    resourceChanges: { ...entry.resourceChanges },
  };
}

/** Newest first. */
export async function stackHistory(session: StackSession, options: HistoryOptions = {}): Promise<UpdateInfo[]> {
  const entries = await session.stored.history(options);
  const ciphertexts = options.showSecrets ? entries.flatMap(({ config }) => ciphertextsIn(config?.values() ?? [])) : [];
  const decrypt = ciphertexts.length > 0 ? await lenientDecrypter(session, ciphertexts) : undefined;
  return entries.map((entry) => toInfo(entry, decrypt));
}
