export { decryptAll, encryptAll, reencryptAll } from "./batches.js";
export { createKeyring } from "./keyring.js";
export { predecessorsOf, succeeding, successorOf, unlockLineage, withSuccessor } from "./lineage.js";
export type * from "./model.js";
export { isPassphraseUrl, isSameKey, keyIdentity, providerUrl } from "@purlin/protocol/secrets-providers";
