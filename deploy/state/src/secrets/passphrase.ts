import { randomBytes } from "node:crypto";
import { join, resolve } from "node:path";
import { passphraseProvider } from "@purlin/protocol/secrets-providers";
import { decodeText, pulumiHome, type Env, type StateContext } from "@purlin/support";
import { isReplaceable, readIfPresent, replaceFile } from "@purlin/support/files";
import { ciVariable } from "../ci.js";
import { UserError } from "../error-codes.js";
import { unlessFailing } from "../unless-failing.js";
import { encryptOne } from "./batches.js";
import { KEY_BYTES } from "./crypter.js";
import { deriveKey } from "./derive.js";
import type { Crypter, NewKeyOptions, SecretsProvider, UnlockOptions } from "./model.js";

const SALT_BYTES = 8;
/** The salt is stored with this text encrypted, which tells a wrong passphrase from the right one. */
const KNOWN_TEXT = "pulumi";
const PROMPT_ATTEMPTS = 3;
const HOW_TO_SET = "Set PULUMI_CONFIG_PASSPHRASE, or set PULUMI_CONFIG_PASSPHRASE_FILE to a file that holds it.";

interface Candidate {
  readonly passphrase: string;
  /** Unset for a guess, whose failure is not worth telling. */
  readonly source?: string;
}

/** The one reading of a passphrase that comes as bytes, from a file or from standard input. */
export function decodePassphrase(bytes: Buffer, source: string): string {
  return decodeText(bytes, source).text.trim();
}

function fromFile(file: string): Candidate | undefined {
  const bytes = readIfPresent(file);
  return bytes && { passphrase: decodePassphrase(bytes, file), source: file };
}

export function passphraseIsSet(env: Env): boolean {
  return env.PULUMI_CONFIG_PASSPHRASE !== undefined || Boolean(env.PULUMI_CONFIG_PASSPHRASE_FILE);
}

function fromVariables({ env, cwd }: StateContext): Candidate | undefined {
  const { PULUMI_CONFIG_PASSPHRASE: passphrase, PULUMI_CONFIG_PASSPHRASE_FILE: file } = env;
  if (passphrase !== undefined) return { passphrase, source: "PULUMI_CONFIG_PASSPHRASE" };
  if (!file) return undefined;
  const candidate = fromFile(resolve(cwd, file));
  if (candidate) return candidate;
  throw new UserError(`PULUMI_CONFIG_PASSPHRASE_FILE names ${resolve(cwd, file)}, which does not exist.`, {
    code: "secrets/no-passphrase",
  });
}

function otherPassphrases(env: Env): string[] {
  const lines = env.PURLIN_OTHER_PASSPHRASES?.split("\n") ?? [];
  return lines.map((line) => line.trim()).filter((line) => line !== "");
}

/** The passphrases that each variable gives. A pipe is left unread, since it can be read only once. */
export function passphrasesByVariable({ env, cwd }: StateContext): Record<string, (string | undefined)[]> {
  const file = env.PULUMI_CONFIG_PASSPHRASE_FILE && resolve(cwd, env.PULUMI_CONFIG_PASSPHRASE_FILE);
  const inFile = (): string | undefined => (file && isReplaceable(file) ? fromFile(file)?.passphrase : undefined);
  return {
    PULUMI_CONFIG_PASSPHRASE: [env.PULUMI_CONFIG_PASSPHRASE],
    PULUMI_CONFIG_PASSPHRASE_FILE: [unlessFailing(inFile)],
    PURLIN_PREVIOUS_PASSPHRASE: [env.PURLIN_PREVIOUS_PASSPHRASE],
    PURLIN_OTHER_PASSPHRASES: otherPassphrases(env),
  };
}

function generatedFile(context: StateContext, salt: Buffer): string {
  return join(pulumiHome(context), "passphrases", salt.toString("hex"));
}

function* candidates(context: StateContext, salt: Buffer, alsoTry?: string): Generator<Candidate | undefined> {
  yield fromVariables(context);
  yield fromFile(generatedFile(context, salt));
  const previous = context.env.PURLIN_PREVIOUS_PASSPHRASE;
  if (previous !== undefined) yield { passphrase: previous, source: "PURLIN_PREVIOUS_PASSPHRASE" };
  for (const passphrase of otherPassphrases(context.env)) yield { passphrase };
  if (alsoTry !== undefined) yield { passphrase: alsoTry };
}

function wrongPassphrase(source: string): UserError {
  return new UserError(`Incorrect passphrase: the one from ${source} does not open this stack's key.`, {
    code: "secrets/wrong-passphrase",
    fix: `Use the passphrase that the stack was made with, or was last changed to. ${HOW_TO_SET}`,
  });
}

function parseSalt(stored: string): { salt: Buffer; proof: string } {
  const [, salt, proof] = /^v1:([\w+/=]+):(v1:[\w+/=]+:[\w+/=]+)$/.exec(stored) ?? [];
  if (salt && proof) return { salt: Buffer.from(salt, "base64"), proof };
  throw new UserError("The stack's encryption salt is damaged.", {
    code: "secrets/damaged",
    fix: "Restore `encryptionsalt` in the stack's file from version control.",
  });
}

export async function unlockWithPassphrase(
  stored: string,
  context: StateContext,
  { mayAsk = true, alsoTry }: UnlockOptions = {},
): Promise<Crypter> {
  const { salt, proof } = parseSalt(stored);
  const attempt = async (passphrase: string): Promise<Crypter | undefined> => {
    const crypter = await deriveKey(passphrase, salt);
    const [text] = await crypter.decrypt([proof]);
    return text === KNOWN_TEXT ? crypter : undefined;
  };
  let rejected: string | undefined;
  for (const candidate of candidates(context, salt, alsoTry)) {
    const crypter = candidate && (await attempt(candidate.passphrase));
    if (crypter) return crypter;
    rejected ??= candidate?.source;
  }
  if (rejected) throw wrongPassphrase(rejected);
  if (!context.promptSecret || !mayAsk) {
    throw new UserError("This stack needs its passphrase.", { code: "secrets/no-passphrase", fix: HOW_TO_SET });
  }
  for (let count = 0; count < PROMPT_ATTEMPTS; count++) {
    const question = count === 0 ? "Passphrase of the stack" : "That is not it. Passphrase of the stack";
    const crypter = await attempt(await context.promptSecret(question));
    if (crypter) return crypter;
  }
  throw wrongPassphrase("the prompt");
}

async function askForNew({ promptSecret }: StateContext): Promise<string> {
  if (!promptSecret) {
    throw new UserError("No new passphrase was given.", {
      code: "secrets/no-passphrase",
      fix: "Pass it on standard input.",
    });
  }
  const passphrase = await promptSecret("New passphrase");
  if (passphrase === (await promptSecret("New passphrase again"))) return passphrase;
  throw new UserError("The two passphrases differ.", { code: "secrets/no-passphrase" });
}

function generate(context: StateContext, salt: Buffer): string {
  const ci = ciVariable(context.env);
  if (ci) {
    throw new UserError(`No passphrase is set, and a random one would end with this CI job (${ci} is set).`, {
      code: "secrets/no-passphrase",
      fix: `${HOW_TO_SET} Or name a key service with --secrets-provider.`,
    });
  }
  const passphrase = randomBytes(KEY_BYTES).toString("base64url");
  const file = generatedFile(context, salt);
  replaceFile(file, `${passphrase}\n`, { private: true });
  context.notice?.(
    `No passphrase is set, so this stack has a random one, kept in ${file}\n` +
      "Back it up: without it, the stack's secrets cannot be read. Elsewhere, set PULUMI_CONFIG_PASSPHRASE to it.",
  );
  return passphrase;
}

export async function createPassphraseKey(
  context: StateContext,
  { rotate }: NewKeyOptions,
): Promise<{ provider: SecretsProvider; crypter: Crypter }> {
  const salt = randomBytes(SALT_BYTES);
  const passphrase = rotate
    ? (rotate.passphrase ?? (await askForNew(context)))
    : (fromVariables(context)?.passphrase ?? generate(context, salt));
  const crypter = await deriveKey(passphrase, salt);
  const proof = await encryptOne(crypter, KNOWN_TEXT);
  return { provider: passphraseProvider(`v1:${salt.toString("base64")}:${proof}`), crypter };
}
