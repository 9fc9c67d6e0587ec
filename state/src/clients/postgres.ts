// Reads a connection URL as Pulumi's driver does, which differs from Node's about `sslmode`.
import { resolve } from "node:path";
import type { ConnectionOptions } from "node:tls";
import type { PoolConfig } from "pg";
import { readIfPresent } from "../disk.js";
import type { StateContext } from "../environment.js";
import type { ServiceUrl } from "./url.js";

const VARIABLES = {
  host: "PGHOST",
  port: "PGPORT",
  user: "PGUSER",
  password: "PGPASSWORD",
  dbname: "PGDATABASE",
  sslmode: "PGSSLMODE",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslrootcert: "PGSSLROOTCERT",
  connect_timeout: "PGCONNECT_TIMEOUT",
  application_name: "PGAPPNAME",
  options: "PGOPTIONS",
};
type Setting = (name: keyof typeof VARIABLES) => string | undefined;

export const CONNECTION_PARAMETERS = [...Object.keys(VARIABLES), "search_path"];
const DEFAULT_CONNECT_SECONDS = 10;

function tlsOptions(url: ServiceUrl, setting: Setting, cwd: string): ConnectionOptions | false {
  const mode = setting("sslmode") ?? (setting("host")?.startsWith("/") ? "disable" : "require");
  if (mode === "disable") return false;
  if (!["require", "verify-ca", "verify-full"].includes(mode)) {
    throw url.error(`has the sslmode "${mode}".`, "Use one of: disable, require, verify-ca, verify-full.");
  }
  const [cert, key, ca] = (["sslcert", "sslkey", "sslrootcert"] as const).map((name) => {
    const file = setting(name);
    const bytes = file ? readIfPresent(resolve(cwd, file)) : undefined;
    if (file && !bytes) throw url.error(`has an ${name} that does not exist: ${file}`);
    return bytes;
  });
  const options = { cert, key, ca, rejectUnauthorized: mode !== "require" || ca !== undefined };
  return mode === "verify-full" ? options : { ...options, checkServerIdentity: () => undefined };
}

function authorityOf(url: ServiceUrl): Partial<Record<keyof typeof VARIABLES, string>> {
  const [, user, password, host, port] = /^(?:([^:]*)(?::(.*))?@)?(\[.*\]|[^:]*)(?::(\d*))?$/s.exec(url.host) ?? [];
  if (host === undefined) throw url.error("has no valid host.", "Escape any / or ? in the password, as %2F or %3F.");
  const decode = (text: string | undefined): string | undefined => (text ? url.decode(text) : undefined);
  return { user: decode(user), password: decode(password), host: decode(host.replace(/^\[|\]$/g, "")), port };
}

export function connectionOptions(url: ServiceUrl, { env, cwd }: StateContext): PoolConfig {
  const inUrl = { ...authorityOf(url), dbname: url.path };
  const setting: Setting = (name) => url.get(name) || inUrl[name] || env[VARIABLES[name]] || undefined;
  const searchPath = url.get("search_path")?.replace(/[\\ ]/g, "\\$&");
  const options = [setting("options"), searchPath && `-c search_path=${searchPath}`].filter(Boolean).join(" ");
  return {
    host: setting("host") ?? "localhost",
    port: Number(setting("port") ?? 5432),
    user: setting("user"),
    password: setting("password"),
    database: setting("dbname"),
    application_name: setting("application_name") ?? "purlin",
    options: options || undefined,
    ssl: tlsOptions(url, setting, cwd),
    connectionTimeoutMillis: Number(setting("connect_timeout") ?? DEFAULT_CONNECT_SECONDS) * 1000,
  };
}
