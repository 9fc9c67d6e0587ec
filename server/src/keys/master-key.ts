// The master key is in a file, or is itself wrapped by a key service. The database only says which.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { createKeyring, redactUrl, type Crypter, type SecretsProvider } from "@purlin/state";
import { readIfPresent, replaceFile, withFileLock } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import type { StorageOptions } from "../options.js";
import { KEY_BYTES, newKey, seal, unseal } from "./sealing.js";

export interface MasterKey {
  wrap(key: Buffer): Promise<string>;
  /** Nothing, if another master key wrapped it. */
  unwrap(wrapped: string): Promise<Buffer | undefined>;
}

export type MasterKeySource =
  { readonly file: string } | { readonly service: string; readonly provider: SecretsProvider };

/** The setting `master-key`. */
export interface MasterKeyRecord {
  readonly source: MasterKeySource;
  /** Signs leases, forms and links. Unwrapping it also proves the master key. */
  readonly signingKey: string;
}

const isServiceUrl = (place: string): boolean => place.includes("://");

function readKeyFile(file: string): MasterKey | undefined {
  const text = readIfPresent(file, 1)?.toString();
  if (text === undefined) return undefined;
  const master = Buffer.from(text, "base64");
  if (master.length !== KEY_BYTES) {
    throw new UserError(`${file} does not hold a master key.`, {
      code: "server/master-key",
      fix: `A key is ${KEY_BYTES} random bytes in base64, as \`openssl rand -base64 ${KEY_BYTES}\` prints.`,
    });
  }
  return { wrap: async (key) => seal(master, key), unwrap: async (wrapped) => unseal(master, wrapped) };
}

function fromCrypter(crypter: Crypter): MasterKey {
  return {
    wrap: async (key) => (await crypter.encrypt([key.toString("base64")]))[0]!,
    async unwrap(wrapped) {
      const [base64] = await crypter.decrypt([wrapped]);
      return base64 === undefined ? undefined : Buffer.from(base64, "base64");
    },
  };
}

/** Of replicas that start together, one makes it. A second key over the first would lose what that one wrapped. */
function makeKeyFile(file: string): Promise<void> {
  return withFileLock(file, () => {
    if (!existsSync(file)) replaceFile(file, `${newKey().toString("base64")}\n`, { private: true });
  });
}

/** The file or URL that the options name. */
export function configuredPlace({ masterKey, data }: StorageOptions): string | undefined {
  return masterKey ?? (data && join(data, "master.key"));
}

/** Takes the key in the file `place`, which is made if it is missing, or has the key service at `place` wrap a new one. */
export async function createMasterKey(
  place: string,
  options: StorageOptions,
): Promise<{ source: MasterKeySource; master: MasterKey }> {
  if (isServiceUrl(place)) {
    const secrets = await createKeyring(options).create(place);
    return { source: { service: place, provider: secrets.provider }, master: fromCrypter(await secrets.unlock()) };
  }
  const file = resolve(options.cwd, place);
  if (!existsSync(file)) await makeKeyFile(file);
  return { source: { file }, master: readKeyFile(file)! };
}

interface Candidate {
  readonly place: string;
  readonly master: MasterKey | undefined;
}

async function candidates({ source }: MasterKeyRecord, options: StorageOptions): Promise<Candidate[]> {
  if ("provider" in source) {
    const crypter = await createKeyring(options).open(source.provider).unlock();
    return [{ place: describeSource(source), master: fromCrypter(crypter) }];
  }
  const configured = configuredPlace(options);
  const files = configured && !isServiceUrl(configured) ? [resolve(options.cwd, configured)] : [];
  return [...files, source.file].map((place) => ({ place, master: readKeyFile(place) }));
}

export function describeSource(source: MasterKeySource): string {
  return "file" in source ? source.file : redactUrl(source.service);
}

/** Looks where the options say and where the key was last, so that replicas follow a rotation as they run. */
export async function openMasterKey(
  record: MasterKeyRecord,
  options: StorageOptions,
): Promise<{ master: MasterKey; signingKey: Buffer; place: string }> {
  for (const { master, place } of await candidates(record, options)) {
    const signingKey = await master?.unwrap(record.signingKey);
    if (master && signingKey) return { master, signingKey, place };
  }
  throw new UserError(`The database's master key was not found. It was last in ${describeSource(record.source)}.`, {
    code: "server/master-key",
    fix: "Pass the file that holds it to --master-key. No secret can be read without it.",
  });
}

/** Naming another key does not change to it, and must not seem to. */
export async function checkConfiguredKey(record: MasterKeyRecord, options: StorageOptions): Promise<void> {
  const { masterKey: place, cwd } = options;
  if (place === undefined) return;
  const isInUse = isServiceUrl(place)
    ? "service" in record.source && record.source.service === place
    : await readKeyFile(resolve(cwd, place))?.unwrap(record.signingKey);
  if (isInUse) return;
  throw new UserError(`${redactUrl(place)} is not the master key of this database.`, {
    code: "server/master-key",
    fix: `That was last in ${describeSource(record.source)}. To change it, run \`purlin serve rotate-key\`.`,
  });
}
