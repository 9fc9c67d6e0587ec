export { createKeyring, withSuccessor } from "./keyring.js";
export type * from "./model.js";
export { isPassphraseUrl, keyIdentity, providerUrl } from "./providers.js";
