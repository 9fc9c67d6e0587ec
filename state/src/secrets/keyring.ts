import { UserError } from "@purlin/support";
import type { StateContext } from "../environment.js";
import { isObject } from "../json.js";
import { AesCrypter } from "./crypter.js";
import type { Crypter, Keyring, NewKeyOptions, SecretsManager, SecretsProvider } from "./model.js";
import { createPassphraseKey, unlockWithPassphrase } from "./passphrase.js";
import { isPassphraseUrl, keyIdentity, providerField } from "./providers.js";

const SUCCESSOR_VERSION = 1;

interface Successor {
  readonly version: typeof SUCCESSOR_VERSION;
  readonly provider: SecretsProvider;
  /** The old key, encrypted with the successor's. */
  readonly key: string;
}

/**
 * Lets `next` open what `current` encrypted. The state is saved under this while a change of key is under way,
 * so that whichever key the stack file names can read everything.
 */
export async function withSuccessor(current: SecretsManager, next: SecretsManager): Promise<SecretsManager> {
  const key = (await current.unlock()).wrapKeyWith(await next.unlock());
  const successor: Successor = { version: SUCCESSOR_VERSION, provider: next.provider, key };
  const provider = { ...current.provider, state: { ...current.provider.state, successor } };
  return { provider, unlock: () => current.unlock() };
}

function successorOf(provider: SecretsProvider): Successor | undefined {
  const successor = provider.state?.successor;
  if (!isObject(successor)) return undefined;
  if (successor.version !== SUCCESSOR_VERSION) {
    throw new UserError("A later release of Purlin began to change this stack's key.", {
      code: "state/unsupported",
      fix: "Finish that with the same release, or upgrade.",
    });
  }
  const isWhole = isObject(successor.provider) && typeof successor.key === "string";
  return isWhole ? (successor as unknown as Successor) : undefined;
}

function unsupported(type: string): UserError {
  const holder = type === "service" ? "Pulumi Cloud" : `the unknown secrets provider "${type}"`;
  return new UserError(`The stack's secrets are encrypted by ${holder}, which Purlin cannot use.`, {
    code: "secrets/unsupported",
    fix: "Export the stack with `pulumi stack export --show-secrets`, and import that.",
  });
}

class CachingKeyring implements Keyring {
  private readonly keys = new Map<string, Promise<Crypter>>();
  /** Settles when no key is being opened by a prompt. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly context: StateContext) {}

  open(provider: SecretsProvider): SecretsManager {
    return { provider, unlock: () => this.unlock(provider) };
  }

  async create(url?: string, options: NewKeyOptions = {}): Promise<SecretsManager> {
    const { provider, crypter } = isPassphraseUrl(url)
      ? await createPassphraseKey(this.context, options)
      : await (await import("./cloud/index.js")).createCloudKey(url, this.context);
    this.keys.set(keyIdentity(provider), Promise.resolve(crypter));
    return this.open(provider);
  }

  private async unlock(provider: SecretsProvider): Promise<Crypter> {
    const identity = keyIdentity(provider);
    const successor = successorOf(provider);
    const known = this.keys.get(identity);
    if (known && !successor) return known;
    const own = (): Promise<Crypter> => known ?? this.inTurn(() => this.unlockDirectly(provider));
    const key = successor ? this.unlockEither(own, successor) : own();
    this.keys.set(identity, key);
    // A key service that was down may be back for the next operation.
    key.catch(() => this.keys.delete(identity));
    return key;
  }

  private inTurn(unlock: () => Promise<Crypter>): Promise<Crypter> {
    if (!this.context.promptSecret) return unlock();
    const key = this.turn.then(unlock);
    this.turn = key.catch(() => undefined);
    return key;
  }

  /** Tries the successor first if it is open, so that nobody is asked for a passphrase that they have replaced. */
  private unlockEither(own: () => Promise<Crypter>, { provider, key }: Successor): Promise<Crypter> {
    const inherited = async (): Promise<Crypter> =>
      new AesCrypter(Buffer.from((await this.unlock(provider)).decrypt(key), "base64"));
    const [first, second] = this.keys.has(keyIdentity(provider)) ? [inherited, own] : [own, inherited];
    return first().catch((error: unknown) => second().catch(() => Promise.reject(error)));
  }

  private async unlockDirectly(provider: SecretsProvider): Promise<Crypter> {
    if (provider.type === "passphrase") return unlockWithPassphrase(providerField(provider, "salt"), this.context);
    if (provider.type !== "cloud") throw unsupported(provider.type);
    return (await import("./cloud/index.js")).unlockCloudKey(provider, this.context);
  }
}

export function createKeyring(context: StateContext): Keyring {
  return new CachingKeyring(context);
}
