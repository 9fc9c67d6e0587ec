// Texts that carry a secret's mark only for the company they keep.
import { looksOrdinary, type SecretText } from "@purlin/protocol/masking";
import { containsSecret, isList, isMap, type PropertyValue } from "@purlin/protocol/values";
import type { DeploymentOptions } from "../options.js";

/** Credential files say under these keys where they belong, which every name and address in the stack repeats. */
const PUBLIC_MEMBERS = new Set<string | undefined>([
  "type",
  "region",
  "project_id",
  "universe_domain",
  "auth_uri",
  "token_uri",
  "auth_provider_x509_cert_url",
]);

export function hasPublicKey({ key }: SecretText): boolean {
  return PUBLIC_MEMBERS.has(key);
}

function collectPlain(value: PropertyValue, found: Set<string>): void {
  if (typeof value === "string") found.add(value);
  else if (isList(value) || isMap(value)) for (const member of Object.values(value)) collectPlain(member, found);
}

export class PublicTexts {
  readonly #settings: ReadonlySet<string>;
  readonly #besideSecrets = new Set<string>();
  /** These mark no value, but messages hide them, which costs nothing if they are no secret. */
  readonly #ordinaryMembers = new Set<string>();

  constructor({ project, stack, config }: Pick<DeploymentOptions, "project" | "stack" | "config">) {
    const secretKeys = new Set(config.secretKeys);
    const plainSettings = Object.entries(config.values).filter(([key]) => !secretKeys.has(key));
    this.#settings = new Set([project, stack, ...plainSettings.map(([, text]) => text)]);
  }

  /** Whether the text was plain where it came from, or looked like no secret there. */
  has(text: string): boolean {
    return this.#settings.has(text) || this.isBesideSecret(text) || this.#ordinaryMembers.has(text);
  }

  isBesideSecret(text: string): boolean {
    return this.#besideSecrets.has(text);
  }

  /** A program gets a value that holds a secret as one secret Output, so its plain members come back marked. */
  noteBesideSecrets(value: PropertyValue): void {
    if (containsSecret(value)) collectPlain(value, this.#besideSecrets);
  }

  /** Whether a part of a secret is no secret by itself. It is remembered, since it too comes back marked. */
  admitMember(member: SecretText): boolean {
    if (member.isWhole) return false;
    if (this.#settings.has(member.text) || hasPublicKey(member)) this.#besideSecrets.add(member.text);
    else if (looksOrdinary(member)) this.#ordinaryMembers.add(member.text);
    else return false;
    return true;
  }
}
