// Backends, and the stacks on them. What a state holds is in ./snapshot.
export * from "./backend/credentials.js";
export {
  describeRun,
  openBackend,
  parseDeployment,
  redactUrl,
  resolveBackendUrl,
  type HistoryEntry,
  type StackRef,
  type UpdateIntent,
  type UpdateOutcome,
  type UpdateRecord,
} from "./backend/index.js";
export type {
  Backend,
  ExportedDeployment,
  LockOptions,
  LockedStack,
  Migration,
  RekeyOutcome,
  RequiredPolicy,
  ServiceRun,
  StackFilter,
  StackState,
  StoredStack,
} from "./backend/model.js";
export { unmarkedProvider } from "./checkpoint/migration.js";
export { migrationOf, withoutMigration } from "./backend/next-state.js";
export { resourceFromPlainJson, resourceToPlainJson } from "./checkpoint/plain-json.js";
export { ciVariable } from "./ci.js";
export { userName } from "./locks/owner.js";
export { mapConcurrently } from "./stores/bucket.js";
export { folderOfUrl } from "./stores/open.js";

// Keys.
export {
  createKeyring,
  decryptAll,
  encryptAll,
  isPassphraseUrl,
  isSameKey,
  predecessorsOf,
  reencryptAll,
  succeeding,
  successorOf,
  unlockLineage,
  withSuccessor,
  type Crypter,
  type SecretsManager,
  type SecretsProvider,
} from "./secrets/index.js";
export { ambientSecrets } from "./secrets/ambient.js";
export { reencryptConfig } from "./secrets/config.js";
export { fingerprint, isInLineage, withLineageOf } from "./secrets/lineage.js";
export type { Keyring } from "./secrets/model.js";
export { decodePassphrase, passphraseIsSet } from "./secrets/passphrase.js";

// JSON that may be too large for one string.
export { jsonBytes, jsonChunks } from "./large-json/index.js";
