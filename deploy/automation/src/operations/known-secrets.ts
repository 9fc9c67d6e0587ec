// Secrets that a run knows of before the engine starts.
import type { ResolvedConfig } from "@purlin/project";
import type { Env } from "@purlin/support";

const PASSPHRASE_VARIABLES = ["PULUMI_CONFIG_PASSPHRASE", "PURLIN_PREVIOUS_PASSPHRASE"];
/** A shorter text turns up by chance, and masking it there would give it away. */
const SHORTEST_UNMISTAKABLE = 10;

/** Programs, providers and commands inherit the passphrase, and print it with the rest of their environment. */
export function withPassphrases(config: ResolvedConfig, env: Env): ResolvedConfig {
  const texts = PASSPHRASE_VARIABLES.flatMap((name) => {
    const passphrase = env[name];
    if (!passphrase) return [];
    return passphrase.length >= SHORTEST_UNMISTAKABLE ? passphrase : `${name}=${passphrase}`;
  });
  return { ...config, secretTexts: [...config.secretTexts, ...texts] };
}

/** For what the history keeps in the clear, such as an update's message. */
export function withoutSecrets(text: string, { secretTexts }: ResolvedConfig): string {
  const longestFirst = secretTexts.toSorted((left, right) => right.length - left.length);
  return longestFirst
    .filter((secret) => secret.length >= SHORTEST_UNMISTAKABLE || text.split(/\s+/).includes(secret))
    .reduce((masked, secret) => (secret ? masked.replaceAll(secret, "[secret]") : masked), text);
}
