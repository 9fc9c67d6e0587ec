// The variables of HashiCorp's Go client, which Pulumi uses, and the two that gocloud puts before them.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseJsonObject, type Env, type StateContext } from "@purlin/support";
import { isMissing } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import type { RouteSettings } from "@purlin/support/proxy";
import { readTlsFile } from "./tls-files.js";

const DEFAULT_RETRIES = 2;
const DEFAULT_TIME_LIMIT_MS = 60_000;
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const SOCKET_SCHEME = "unix://";

export interface VaultSettings extends RouteSettings {
  /** With no slash at the end. */
  readonly address: string;
  readonly headers: Record<string, string>;
  readonly retries: number;
  readonly timeLimitMs: number;
  readonly followsRedirects: boolean;
}

function invalid(variable: string, wanted: string): UserError {
  return new UserError(`${variable} must be ${wanted}.`, { code: "secrets/key-service" });
}

function flag(env: Env, variable: string): boolean {
  const text = env[variable] || "false";
  if (!/^(1|t|true|0|f|false)$/i.test(text)) throw invalid(variable, "true or false");
  return /^[1t]/i.test(text);
}

function retriesOf({ VAULT_MAX_RETRIES: text }: Env): number {
  if (text && !/^\d+$/.test(text)) throw invalid("VAULT_MAX_RETRIES", "a whole number");
  return text ? Number(text) : DEFAULT_RETRIES;
}

function timeLimitOf({ VAULT_CLIENT_TIMEOUT: text = "" }: Env): number {
  const duration = /^\d+$/.test(text) ? `${text}s` : text;
  const parts = [...duration.matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h)/gy)];
  if (parts.map(([part]) => part).join("") !== duration) throw invalid("VAULT_CLIENT_TIMEOUT", "a time such as 30s");
  const total = parts.reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_MS[unit!]!, 0);
  return Math.ceil(total) || DEFAULT_TIME_LIMIT_MS;
}

function headersOf(env: Env): Record<string, string> {
  const extra = parseJsonObject(env.VAULT_HEADERS || "{}");
  const isAllowed = ([name, value]: [string, unknown]): boolean =>
    typeof value === "string" && !/^x-vault-/i.test(name);
  if (!extra || !Object.entries(extra).every(isAllowed)) {
    throw invalid("VAULT_HEADERS", "a JSON object of texts, with no name that starts with X-Vault-");
  }
  // An agent or a proxy of Vault's may refuse a request that lacks `x-vault-request`.
  const headers: Record<string, string> = { ...extra, "content-type": "application/json", "x-vault-request": "true" };
  const token = env.VAULT_SERVER_TOKEN || env.VAULT_TOKEN;
  if (token) headers["x-vault-token"] = token;
  if (env.VAULT_NAMESPACE) headers["x-vault-namespace"] = env.VAULT_NAMESPACE;
  return headers;
}

function certificatesIn(folder: string, context: StateContext): Buffer[] {
  try {
    const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isDirectory());
    return files.map(({ name }) => readTlsFile("VAULT_CAPATH", join(folder, name), context)!);
  } catch (error) {
    throw isMissing(error) ? invalid("VAULT_CAPATH", "a folder of certificates") : error;
  }
}

function authoritiesOf(context: StateContext): string | Buffer | Buffer[] | undefined {
  const { VAULT_CACERT: file, VAULT_CACERT_BYTES: text, VAULT_CAPATH: folder } = context.env;
  if (file || text) return readTlsFile("VAULT_CACERT", file, context) ?? text;
  return folder ? certificatesIn(resolve(context.cwd, folder), context) : undefined;
}

export function vaultSettings(context: StateContext): VaultSettings {
  const { env } = context;
  const address = env.VAULT_SERVER_URL || env.VAULT_AGENT_ADDR || env.VAULT_ADDR || "";
  const socketPath = address.startsWith(SOCKET_SCHEME) ? address.slice(SOCKET_SCHEME.length) : undefined;
  if (!socketPath && !(/^https?:\/\//.test(address) && URL.canParse(address))) {
    throw new UserError("A hashivault:// key needs the address of its Vault server.", {
      code: "secrets/key-service",
      fix: "Set VAULT_SERVER_URL or VAULT_ADDR to its https:// URL, and VAULT_SERVER_TOKEN or VAULT_TOKEN to a token.",
    });
  }
  return {
    address: socketPath ? "http://localhost" : address.replace(/\/+$/, ""),
    headers: headersOf(env),
    retries: retriesOf(env),
    timeLimitMs: timeLimitOf(env),
    followsRedirects: !flag(env, "VAULT_DISABLE_REDIRECTS"),
    proxy: env.VAULT_PROXY_ADDR || env.VAULT_HTTP_PROXY,
    tls: {
      socketPath,
      ca: authoritiesOf(context),
      cert: readTlsFile("VAULT_CLIENT_CERT", env.VAULT_CLIENT_CERT, context),
      key: readTlsFile("VAULT_CLIENT_KEY", env.VAULT_CLIENT_KEY, context),
      rejectUnauthorized: !flag(env, "VAULT_SKIP_VERIFY"),
      ...(env.VAULT_TLS_SERVER_NAME && { servername: env.VAULT_TLS_SERVER_NAME }),
    },
  };
}
