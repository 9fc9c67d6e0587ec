// What Purlin's engine and SDK tell each other about secrets, beyond Pulumi's protocol.

/** The monitor has this feature when it takes the function below. */
export const SECRECY_FEATURE = "purlinSecrecy";
/** Its arguments are the lists `secret` and `released`: what the program gave to `secret` and to `unsecret`. */
export const SECRECY_FUNCTION = "pulumi:pulumi:purlinSecrecy";

const UNREADABLE_PREFIX = "unreadable-secret-6c1f0e52:";
const UNREADABLE = new RegExp(`${UNREADABLE_PREFIX}([\\w-]*)`);

/** Stands for a secret that could not be decrypted. It says why, and can be told inside a longer string. */
export function unreadableSecret(problem: string): string {
  return `${UNREADABLE_PREFIX}${Buffer.from(problem).toString("base64url")}.`;
}

/** Why a secret could not be read, if the value is text that holds its stand-in. */
export function unreadableSecretIn(value: unknown): string | undefined {
  const encoded = typeof value === "string" ? UNREADABLE.exec(value)?.[1] : undefined;
  return encoded && Buffer.from(encoded, "base64url").toString();
}
