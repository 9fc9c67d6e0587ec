import { Secret, type PropertyValue } from "@purlin/protocol/values";
import { reword, type SourceLocation } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { ConfigDeclaration, Project } from "../project/model.js";
import { shortKey } from "./keys.js";
import type { ConfigMap, ConfigValue, ResolvedConfig } from "./model.js";
import type { StackFile } from "./stack-file.js";
import { describeType, matchesType } from "./types.js";
import { ciphertextsIn, coerceText, configText, holdsSecret, isSecure, mapLeaves, mapSecrets } from "./values.js";

/** The stack's key, as far as config needs it. */
export interface Decrypter {
  /** One text for each ciphertext, and nothing for one that is damaged or was made with another key. */
  decrypt(ciphertexts: readonly string[]): Promise<(string | undefined)[]>;
}

export interface ResolveOptions {
  readonly project: Project;
  readonly stackName: string;
  readonly file: StackFile;
  readonly secrets: { unlock(): Promise<Decrypter> };
  /** Whether to hold the values against the project's declarations. True by default. */
  readonly check?: boolean;
}

/** The stack's own values over the project's defaults, sorted by key. */
export function effectiveConfig(project: Project, own: ConfigMap): ConfigMap {
  const merged = new Map(own);
  for (const [key, { fallback }] of project.config) {
    if (!merged.has(key) && fallback !== undefined) merged.set(key, fallback as ConfigValue);
  }
  return new Map([...merged].sort(([left], [right]) => (left < right ? -1 : 1)));
}

export function undecryptableAt(at: SourceLocation): UserError {
  return new UserError("This secret cannot be decrypted: it is damaged, or was copied from another stack.", {
    code: "secrets/undecryptable",
    at,
    fix: "Set it again with `purlin config set --secret`, or copy it with `purlin config cp`.",
  });
}

function findMismatch(
  name: string,
  declaration: ConfigDeclaration,
  stored: ConfigValue,
  plain: ConfigValue,
): { problem: string; fix?: string } | undefined {
  const { type, secret, fallback } = declaration;
  if (secret && stored !== fallback && !holdsSecret(stored)) {
    const fix = `Set it with \`purlin config set --secret ${name}\`.`;
    return { problem: `The config value ${name} must be encrypted, because the project declares it secret.`, fix };
  }
  // A scalar reaches the program as text, however the file spells it.
  const seen = typeof plain === "object" && plain !== null ? plain : configText(plain);
  if (!type || matchesType(seen, type)) return undefined;
  return { problem: `The config value ${name} must be of type ${describeType(type)}.` };
}

function checkDeclarations(options: ResolveOptions, stored: ConfigMap, plain: ConfigMap): void {
  const { project, stackName, file } = options;
  const errors: UserError[] = [];
  for (const [key, declaration] of project.config) {
    const name = shortKey(key, project.name);
    const value = stored.get(key);
    if (value === undefined) {
      const about = declaration.description ? ` (${declaration.description})` : "";
      const command = `purlin config set ${declaration.secret ? `--secret ${name}` : `${name} VALUE`}`;
      const details = { code: "config/missing", at: declaration.at, fix: `Set it with \`${command}\`.` } as const;
      errors.push(new UserError(`Stack ${stackName} is missing the config value ${name}${about}.`, details));
      continue;
    }
    const mismatch = findMismatch(name, declaration, value, plain.get(key) ?? null);
    if (!mismatch) continue;
    const at = file.get(key) === undefined ? declaration.at : file.locate(key);
    errors.push(new UserError(mismatch.problem, { code: "config/wrong-type", at, fix: mismatch.fix }));
  }
  const [first, ...others] = errors;
  if (!first) return;
  const fix = [first.fix, ...others.map((error) => error.message)].filter(Boolean).join("\n");
  throw reword(first, first.problem, { at: first.at, fix });
}

/** `secure:` with nothing after it would reach the program as the text `{"secure":null}`. */
function holdsBlankSecret(value: ConfigValue): boolean {
  if (typeof value !== "object" || value === null) return false;
  const isBlank = "secure" in value && value.secure === null && Object.keys(value).length === 1;
  return isBlank || Object.values(value).some(holdsBlankSecret);
}

function blankSecret(name: string, at: SourceLocation): UserError {
  return new UserError(`The config value ${name} has \`secure:\` with nothing after it.`, {
    code: "secrets/undecryptable",
    at,
    fix: "Restore it from version control, or set it again with `purlin config set --secret`.",
  });
}

function toProperty(value: ConfigValue, decrypt: (ciphertext: string) => string): PropertyValue {
  const typed = typeof value === "string" ? coerceText(value) : value;
  return mapLeaves<PropertyValue>(typed, (leaf) => {
    if (isSecure(leaf)) return new Secret(decrypt(leaf.secure));
    return typeof leaf === "bigint" ? Number(leaf) : leaf;
  });
}

/** Unlocks the key only if the config holds a secret. */
export async function resolveConfig(options: ResolveOptions): Promise<ResolvedConfig> {
  const { project, file, secrets, check = true } = options;
  const stored = effectiveConfig(project, file.config);
  const secretKeys = [...stored].filter(([, value]) => holdsSecret(value)).map(([key]) => key);
  const ciphertexts = ciphertextsIn(stored.values());
  const decrypted = ciphertexts.length > 0 ? await (await secrets.unlock()).decrypt(ciphertexts) : [];
  const plaintexts = new Map(ciphertexts.map((ciphertext, index) => [ciphertext, decrypted[index]]));
  const secretTexts = new Set<string>();
  const plain = new Map<string, ConfigValue>();
  const properties: Record<string, PropertyValue> = {};
  for (const [key, value] of stored) {
    if (holdsBlankSecret(value)) throw blankSecret(shortKey(key, project.name), file.locate(key));
    const decrypt = (ciphertext: string): string => {
      const text = plaintexts.get(ciphertext);
      if (text === undefined) throw undecryptableAt(file.locate(key));
      secretTexts.add(text);
      return text;
    };
    plain.set(key, mapSecrets(value, decrypt));
    properties[key] = toProperty(value, decrypt);
  }
  if (check) checkDeclarations(options, stored, plain);
  const values = Object.fromEntries([...plain].map(([key, value]) => [key, configText(value)]));
  return { values, secretKeys, secretTexts: [...secretTexts], properties, stored };
}
