import { isPassphraseUrl, providerField } from "@purlin/protocol/secrets-providers";
import { type StateContext } from "@purlin/support";
import { resolveBackendUrl } from "../backend/credentials.js";
import { UserError } from "../error-codes.js";
import { fingerprint, predecessorsOf, successorOf, unwrapKey, type Successor } from "./lineage.js";
import type { Crypter, Keyring, NewKeyOptions, SecretsManager, SecretsProvider, UnlockOptions } from "./model.js";
import { createPassphraseKey, unlockWithPassphrase } from "./passphrase.js";

function unsupported(type: string): UserError {
  return new UserError(`The stack's secrets are encrypted by the unknown secrets provider "${type}".`, {
    code: "secrets/unsupported",
    fix: "Export the stack with `pulumi stack export --show-secrets`, and import that.",
  });
}

/** Fails as the first way does. */
function either(first: () => Promise<Crypter>, second: () => Promise<Crypter>): Promise<Crypter> {
  return first().catch((error: unknown) => second().catch(() => Promise.reject(error)));
}

class CachingKeyring implements Keyring {
  /** By fingerprint. */
  private readonly keys = new Map<string, Promise<Crypter>>();
  /** By the fingerprint of a key that has been replaced. */
  private readonly successors = new Map<string, Successor>();
  /** Settles when no key is being opened by a prompt. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: StateContext,
    private readonly backendUrl: () => string,
  ) {}

  open(provider: SecretsProvider): SecretsManager {
    for (const [name, key] of predecessorsOf(provider)) this.successors.set(name, { provider, key });
    return { provider, unlock: (options = {}) => this.unlock(provider, options) };
  }

  async create(url?: string, options: NewKeyOptions = {}): Promise<SecretsManager> {
    const { provider, crypter } = isPassphraseUrl(url)
      ? await createPassphraseKey(this.context, options)
      : await (await import("./cloud/index.js")).createCloudKey(url, this.context);
    this.keys.set(fingerprint(provider), Promise.resolve(crypter));
    return this.open(provider);
  }

  private async unlock(provider: SecretsProvider, options: UnlockOptions): Promise<Crypter> {
    const name = fingerprint(provider);
    const successor = this.successors.get(name) ?? successorOf(provider);
    const known = this.keys.get(name);
    const own = (): Promise<Crypter> => known ?? this.inTurn(() => this.unlockDirectly(provider, options));
    if (known && !successor) return known;
    let key: Promise<Crypter>;
    if (successor) {
      const inherited = async (): Promise<Crypter> =>
        unwrapKey(successor.key, await this.unlock(successor.provider, options));
      // Nobody is asked for a passphrase that they have replaced.
      const isReplaced = this.successors.has(name) || this.keys.has(fingerprint(successor.provider));
      key = isReplaced ? either(inherited, own) : either(own, inherited);
    } else {
      key = own();
    }
    this.keys.set(name, key);
    // A key service that was down may be back for the next operation.
    key.catch(() => this.keys.delete(name));
    return key;
  }

  private inTurn(unlock: () => Promise<Crypter>): Promise<Crypter> {
    if (!this.context.promptSecret) return unlock();
    const key = this.turn.then(unlock);
    this.turn = key.catch(() => undefined);
    return key;
  }

  private async unlockDirectly(provider: SecretsProvider, options: UnlockOptions): Promise<Crypter> {
    if (provider.type === "passphrase") {
      return unlockWithPassphrase(providerField(provider, "salt"), this.context, options);
    }
    if (provider.type === "service") {
      return (await import("../service/key.js")).unlockServiceKey(provider, this.context, this.backendUrl());
    }
    if (provider.type !== "cloud") throw unsupported(provider.type);
    return (await import("./cloud/index.js")).unlockCloudKey(provider, this.context);
  }
}

/** `backendUrl` gives the backend in use, which alone is sent `PULUMI_ACCESS_TOKEN`. */
export function createKeyring(context: StateContext, backendUrl = (): string => resolveBackendUrl(context)): Keyring {
  return new CachingKeyring(context, backendUrl);
}
