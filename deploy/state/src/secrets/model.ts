import type { SecretsProvider } from "@purlin/protocol/secrets-providers";

export type { SecretsProvider };

export interface Crypter {
  encrypt(plaintext: string): string;
  /** Throws a `UserError` if the ciphertext is damaged or was made with another key. */
  decrypt(ciphertext: string): string;
  /** Gives nothing where `decrypt` would throw. */
  tryDecrypt(ciphertext: string): string | undefined;
  /** This key, encrypted with another. */
  wrapKeyWith(other: Crypter): string;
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
