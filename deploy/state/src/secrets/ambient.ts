// What opens a stack's key or its backend. Programs, providers and commands inherit it, and may print their environment.
import { membersIn } from "@purlin/protocol/masking";
import { parseJsonObject, type Env, type StateContext } from "@purlin/support";
import { passphrasesByVariable } from "./passphrase.js";

const TOKEN_VARIABLES = [
  "AWS_CONTAINER_AUTHORIZATION_TOKEN",
  "AWS_SECRET_ACCESS_KEY",
  "AWS_SESSION_TOKEN",
  "AZURE_CLIENT_CERTIFICATE_PASSWORD",
  "AZURE_CLIENT_SECRET",
  "AZURE_PASSWORD",
  "AZURE_STORAGE_KEY",
  "AZURE_STORAGE_SAS_TOKEN",
  "GOOGLE_OAUTH_ACCESS_TOKEN",
  "PGPASSWORD",
  "PULUMI_ACCESS_TOKEN",
  "VAULT_SERVER_TOKEN",
  "VAULT_TOKEN",
];
/** Each holds a URL or a connection string, of which only the passwords and keys are secret. */
const ADDRESS_VARIABLES = [
  "AZURE_STORAGE_CONNECTION_STRING",
  "AZURE_STORAGEBLOB_CONNECTIONSTRING",
  "PULUMI_BACKEND_URL",
];
const GOOGLE_SECRET_FIELDS = ["private_key", "client_secret", "refresh_token"];

/** A shorter text turns up by chance, and masking it there would give it away. */
const SHORTEST_UNMISTAKABLE = 10;

type SecretsByVariable = Record<string, unknown[]>;

function tokensByVariable(env: Env): SecretsByVariable {
  const google = parseJsonObject(env.GOOGLE_CREDENTIALS ?? "{}");
  const found: SecretsByVariable = { GOOGLE_CREDENTIALS: GOOGLE_SECRET_FIELDS.map((field) => google?.[field]) };
  for (const name of TOKEN_VARIABLES) found[name] = [env[name]];
  for (const name of ADDRESS_VARIABLES) {
    const passwords = membersIn(env[name] ?? "").filter(({ isSure }) => isSure);
    found[name] = passwords.map(({ text }) => text);
  }
  return found;
}

/** As `env`, `console.log` and JSON print a variable. */
function listings(name: string, value: string): string[] {
  const json = JSON.stringify(value);
  return [`${name}=${value}`, `${name}: '${value}'`, `"${name}":${json}`, `"${name}": ${json}`];
}

/** The texts to hide. A short secret is known only after the name of its variable. */
export function ambientSecrets(context: StateContext): string[] {
  const byVariable: SecretsByVariable = { ...passphrasesByVariable(context), ...tokensByVariable(context.env) };
  return Object.entries(byVariable).flatMap(([name, found]) => {
    const secrets = found.filter((secret): secret is string => typeof secret === "string" && secret !== "");
    const unmistakable = secrets.filter((secret) => secret.length >= SHORTEST_UNMISTAKABLE);
    const hasShortOne = unmistakable.length < secrets.length;
    return hasShortOne ? [...unmistakable, ...listings(name, context.env[name] ?? "")] : unmistakable;
  });
}
