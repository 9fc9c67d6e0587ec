// A secret of another stack that this run has no key for. Only its use is an error.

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

/** The outputs of another stack, in which reading one that could not be decrypted throws. */
export function guardUnreadable(outputs: unknown, refuse: (problem: string) => Error): unknown {
  if (typeof outputs !== "object" || outputs === null) return outputs;
  const guarded = { ...outputs };
  for (const [name, value] of Object.entries(outputs)) {
    const problem = unreadableSecretIn(value);
    if (!problem) continue;
    const get = (): never => {
      throw refuse(problem);
    };
    Object.defineProperty(guarded, name, { get });
  }
  return guarded;
}
