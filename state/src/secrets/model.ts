/** Names a stack's key without revealing it. This is `secrets_providers` in a checkpoint. */
export interface SecretsProvider {
  readonly type: string;
  readonly state?: Readonly<Record<string, unknown>>;
}

export interface Crypter {
  encrypt(plaintext: string): string;
  /** Throws a `UserError` if the ciphertext is damaged or was made with another key. */
  decrypt(ciphertext: string): string;
  /** This key, encrypted with another. */
  wrapKeyWith(other: Crypter): string;
}

export interface SecretsManager {
  readonly provider: SecretsProvider;
  /**
   * Derives or fetches the key, once, off the main thread. Rejects if it is missing or wrong.
   * Nothing is spent before the first call, so call it early when the key will be needed.
   */
  unlock(): Promise<Crypter>;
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
