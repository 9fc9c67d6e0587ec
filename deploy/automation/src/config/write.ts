import * as config from "@purlin/project";
import type { ConfigAddress, ConfigValue, Project, StackFile } from "@purlin/project";
import { encryptAll, type Crypter } from "@purlin/state";
import { UserError } from "../error-codes.js";
import type { StackSession } from "../workspace/index.js";
import { looksLikeSecret, parseTyped, type ValueType } from "./typed-values.js";

export interface ConfigAssignment {
  /** `name` or `namespace:name`. */
  readonly key: string;
  readonly value: string;
  /** Left out, the value is encrypted if the project declares the key secret or the old value was encrypted. */
  readonly secret?: boolean;
  /** The key is a path into a map or a list. */
  readonly path?: boolean;
  /** How a plain value is stored. By default it is text, or with `path` what the text spells. */
  readonly type?: ValueType;
}

export interface SetOptions {
  /** Refuses a value that looks like a credential, unless its `secret` is given. */
  readonly guardSecrets?: boolean;
}

/** The key to encrypt with, which the file then names, so that its secrets can be read without the state. */
export async function encrypterFor(session: StackSession, file: StackFile): Promise<Crypter> {
  const secrets = await session.secrets(file);
  const crypter = await secrets.unlock();
  file.setSecretsProvider(secrets.provider);
  return crypter;
}

export function setAt(file: StackFile, address: ConfigAddress, value: ConfigValue): void {
  config.checkChange(file.get(address.key), address, value);
  file.set(address.key, address.path, value);
}

function plainValue({ key, value, type }: ConfigAssignment, address: ConfigAddress): ConfigValue {
  if (type) return parseTyped(key, value, type);
  return address.path.length > 0 ? config.coerceText(value) : value;
}

const MERGE_KEY = "<<";

/** Pulumi prints a file's values as YAML and parses that again. Its printer gets these wrong, however we spell them. */
function tripsPulumi(value: ConfigValue): boolean {
  if (typeof value === "string") return value.startsWith("\t") && value.includes("\n");
  if (typeof value !== "object" || value === null) return false;
  return Object.hasOwn(value, MERGE_KEY) || Object.values(value).some(tripsPulumi);
}

function refuseCredential(key: string): UserError {
  return new UserError(`The value for ${key} looks like a secret, so it was not saved.`, {
    code: "config/looks-secret",
    fix: "Pass --secret to encrypt it, or --plaintext to store it as it is.",
  });
}

function reasonToEncrypt(project: Project, file: StackFile, { key, path }: ConfigAddress): string | undefined {
  if (project.config.get(key)?.secret) return "the project declares it secret";
  return config.isSecure(config.configAt(file.get(key), path)) ? "the value that it replaces was" : undefined;
}

async function assign(
  session: StackSession,
  file: StackFile,
  assignments: readonly ConfigAssignment[],
  { guardSecrets = false }: SetOptions,
): Promise<void> {
  const { project, workspace } = session;
  const changes = assignments.map((assignment) => {
    const address = config.parseAddress(assignment.key, project.name, assignment.path ?? false);
    return { assignment, address, whySecret: reasonToEncrypt(project, file, address) };
  });
  const secrets = changes.filter(({ assignment, whySecret }) => assignment.secret ?? whySecret);
  const crypter = secrets.length > 0 ? await encrypterFor(session, file) : undefined;
  const ciphertexts = crypter && (await encryptAll(crypter, secrets, ({ assignment }) => assignment.value));
  for (const change of changes) {
    const { assignment, address, whySecret } = change;
    const { key, value } = assignment;
    const secure = ciphertexts?.get(change);
    if (secure !== undefined) {
      setAt(file, address, { secure });
      if (!assignment.secret) workspace.context.notice?.(`${key} is encrypted, because ${whySecret}.`);
    } else {
      if (guardSecrets && assignment.secret === undefined && looksLikeSecret(key, value)) throw refuseCredential(key);
      const plain = plainValue(assignment, address);
      setAt(file, address, plain);
      if (address.path.includes(MERGE_KEY) || tripsPulumi(plain)) {
        workspace.context.notice?.(`The Pulumi CLI cannot load the value of ${key}. As a secret, both tools read it.`);
      }
    }
  }
}

/** Saves all of the values or none. The file stays locked, so its key cannot change between encrypting and saving. */
export function setConfig(
  session: StackSession,
  assignments: readonly ConfigAssignment[],
  options: SetOptions = {},
): Promise<void> {
  return session.editFile((file) => assign(session, file, assignments, options));
}

/** A key that is not set is no error. */
export function removeConfig(session: StackSession, keys: readonly string[], { path = false } = {}): Promise<void> {
  return session.editFile((file) => {
    for (const key of keys) {
      const address = config.parseAddress(key, session.project.name, path);
      const root = file.get(address.key);
      if (config.configAt(root, address.path) === undefined) continue;
      config.checkChange(root, address, undefined);
      file.remove(address.key, address.path);
    }
  });
}

function badJson(problem: string): UserError {
  return new UserError(problem, {
    code: "config/invalid",
    fix: 'Write it as `purlin config --json` prints it: {"project:key": {"value": "text", "secret": false}}',
  });
}

/** Reads what `config --json` prints. */
export function parseConfigJson(text: string): ConfigAssignment[] {
  const json = parseTyped("--json", text, "json");
  if (typeof json !== "object" || json === null || Array.isArray(json)) throw badJson("The JSON must be an object.");
  return Object.entries(json).map(([key, entry]) => {
    const { value, objectValue, secret } = (entry ?? {}) as Record<string, unknown>;
    if (typeof value !== "string") throw badJson(`The entry ${JSON.stringify(key)} has no "value" that is text.`);
    const type = objectValue === undefined || objectValue === null ? undefined : "json";
    return { key, value, secret: typeof secret === "boolean" ? secret : undefined, type };
  });
}
