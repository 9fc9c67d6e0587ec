import type { SecretsProvider } from "@purlin/protocol/secrets-providers";

export type { SecretsProvider };

/** A key, here or in a service. Each call may be a request, so callers pass all the texts that they have at once. */
export interface Crypter {
  /** One ciphertext for each text, in order. */
  encrypt(plaintexts: readonly string[]): Promise<string[]>;
  /**
   * One text for each ciphertext, in order, and nothing for one that is damaged or was made with another key.
   * Rejects only if the key could not be asked.
   */
  decrypt(ciphertexts: readonly string[]): Promise<(string | undefined)[]>;
  /** This key, encrypted with another. A key that never leaves its service has no such method. */
  wrapKeyWith?(other: Crypter): Promise<string>;
}

export interface UnlockOptions {
  /** Whether a passphrase may be asked for. True by default. */
  readonly mayAsk?: boolean;
  /** A passphrase to try after those that are set. */
  readonly alsoTry?: string;
}

export interface SecretsManager {
  readonly provider: SecretsProvider;
  /**
   * Derives or fetches the key, once, off the main thread. Rejects if it is missing or wrong.
   * Nothing is spent before the first call, so call it early when the key will be needed.
   */
  unlock(options?: UnlockOptions): Promise<Crypter>;
}

export interface NewKeyOptions {
  /** Replaces a stack's key, so a passphrase is this one or is asked for, and never comes from the variables. */
  readonly rotate?: { readonly passphrase?: string };
}

/** Opens keys with one environment, and remembers them so that each is derived once. */
export interface Keyring {
  open(provider: SecretsProvider): SecretsManager;
  /** Makes a key. `url` is `passphrase`, `default`, or the URL of a key service. */
  create(url?: string, options?: NewKeyOptions): Promise<SecretsManager>;
}
