// Finds libpq's settings where libpq does. Node's driver knows few of them, and gives `sslmode` other meanings.
import { join, resolve } from "node:path";
import { decodeText, userHome, type StateContext } from "@purlin/support";
import { readIfPresent } from "@purlin/support/files";
import { UserError } from "../../error-codes.js";
import type { ServiceUrl } from "../url.js";

const VARIABLES = {
  host: "PGHOST",
  hostaddr: "PGHOSTADDR",
  port: "PGPORT",
  user: "PGUSER",
  password: "PGPASSWORD",
  passfile: "PGPASSFILE",
  dbname: "PGDATABASE",
  service: "PGSERVICE",
  sslmode: "PGSSLMODE",
  sslnegotiation: "PGSSLNEGOTIATION",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslpassword: undefined,
  sslrootcert: "PGSSLROOTCERT",
  sslcrl: "PGSSLCRL",
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
  ssl_max_protocol_version: "PGSSLMAXPROTOCOLVERSION",
  connect_timeout: "PGCONNECT_TIMEOUT",
  target_session_attrs: "PGTARGETSESSIONATTRS",
  application_name: "PGAPPNAME",
  fallback_application_name: undefined,
  options: "PGOPTIONS",
};

type Name = keyof typeof VARIABLES;
type Values = Partial<Record<Name, string>>;
export type Setting = (name: Name) => string | undefined;

/** Pulumi's driver hands these to the server. */
export const SERVER_PARAMETERS = ["search_path", "statement_timeout", "lock_timeout", "timezone", "role"];
/** These only tune Pulumi's own driver. */
const GO_PARAMETERS = ["binary_parameters", "disable_prepared_binary_result"];
export const CONNECTION_PARAMETERS = [...Object.keys(VARIABLES), ...SERVER_PARAMETERS, ...GO_PARAMETERS];

/** The lines of one of libpq's files, without comments. */
export function readLines(file: string): string[] {
  const lines = decodeText(readIfPresent(file) ?? Buffer.alloc(0), file).text.split(/\r?\n/);
  return lines.filter((line) => !line.trimStart().startsWith("#"));
}

/** Hosts and ports are lists with commas. */
function valuesInUrl(url: ServiceUrl): Values {
  const [, user, password, servers = ""] = /^(?:([^:]*)(?::(.*))?@)?(.*)$/s.exec(url.host) ?? [];
  const parsed = servers.split(",").map((server) => {
    const [, host, port = ""] = /^(\[.*\]|[^:]*)(?::(\d*))?$/s.exec(server) ?? [];
    if (host === undefined) throw url.error("has no valid host.", "Escape any / or ? in the password, as %2F or %3F.");
    return { host: url.decode(host.replace(/^\[|\]$/g, "")), port };
  });
  return {
    user: user && url.decode(user),
    password: password && url.decode(password),
    host: parsed.map(({ host }) => host).join(","),
    port: parsed.some(({ port }) => port) ? parsed.map(({ port }) => port).join(",") : undefined,
    dbname: url.path,
  };
}

function sectionOf(file: string, service: string): Values | undefined {
  const lines = readLines(file).map((line) => line.trim());
  const start = lines.indexOf(`[${service}]`);
  if (start === -1) return undefined;
  const values: Record<string, string> = {};
  for (const line of lines.slice(start + 1)) {
    if (line.startsWith("[")) break;
    const [name = "", ...value] = line.split("=");
    values[name.trim()] = value.join("=").trim();
  }
  return values;
}

function valuesOfService(service: string, { env, cwd }: StateContext): Values {
  const own = env.PGSERVICEFILE ? resolve(cwd, env.PGSERVICEFILE) : join(userHome(env), ".pg_service.conf");
  const shared = env.PGSYSCONFDIR && resolve(cwd, env.PGSYSCONFDIR, "pg_service.conf");
  const values = sectionOf(own, service) ?? (shared ? sectionOf(shared, service) : undefined);
  if (values) return values;
  throw new UserError(`The PostgreSQL service "${service}" is not defined.`, {
    code: "backend/invalid",
    at: { file: own },
    fix: "Add it there, or set PGSERVICEFILE to the file that has it.",
  });
}

/** The URL comes first, then its service, and then the variables. */
export function readSettings(url: ServiceUrl, context: StateContext): Setting {
  const { env } = context;
  const inUrl = valuesInUrl(url);
  const service = url.get("service") ?? env.PGSERVICE;
  const inService = service ? valuesOfService(service, context) : {};
  return (name) => {
    const variable = VARIABLES[name];
    return url.get(name) || inUrl[name] || inService[name] || (variable && env[variable]) || undefined;
  };
}
