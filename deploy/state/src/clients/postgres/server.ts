// Connects as libpq does: to each host in turn, with and without TLS as `sslmode` allows.
import type { Socket } from "node:net";
import type { StateContext } from "@purlin/support";
import type * as Pg from "pg";
import { userName } from "../../locks/owner.js";
import { isTransient } from "../failures.js";
import { loadPeer } from "../peers.js";
import { timedOut } from "../time-limits.js";
import type { ServiceUrl } from "../url.js";
import { passwordFromFile } from "./password-file.js";
import { readSettings, SERVER_PARAMETERS, type Setting } from "./settings.js";
import { tlsChoices } from "./tls.js";

const DEFAULT_PORT = "5432";
const DEFAULT_CONNECT_SECONDS = 10;
/** Longer than for other stores, because the server says nothing while it parses a large state. */
const SILENCE_LIMIT_MS = 2 * 60_000;
const SESSION_KINDS = ["any", "read-write", "primary"];

function serverOptions(url: ServiceUrl, setting: Setting): string | undefined {
  const given = SERVER_PARAMETERS.filter((name) => url.get(name));
  const flags = given.map((name) => `-c ${name}=${url.get(name)!.replace(/[\\ ]/g, "\\$&")}`);
  return [setting("options"), ...flags].filter(Boolean).join(" ") || undefined;
}

function commonConfig(url: ServiceUrl, setting: Setting, { env }: StateContext): Pg.PoolConfig {
  const seconds = Number(setting("connect_timeout") ?? DEFAULT_CONNECT_SECONDS);
  if (!Number.isInteger(seconds)) throw url.error("needs a number of seconds for connect_timeout.");
  const user = setting("user") ?? userName(env);
  const config = {
    user,
    database: setting("dbname") ?? user,
    application_name: setting("application_name") ?? setting("fallback_application_name") ?? "purlin",
    options: serverOptions(url, setting),
    sslnegotiation: setting("sslnegotiation"),
    connectionTimeoutMillis: seconds > 0 ? seconds * 1000 : SILENCE_LIMIT_MS,
    allowExitOnIdle: true,
    keepAlive: true,
  };
  return config as Pg.PoolConfig;
}

/** For each host, the ways to try it. */
function configsByHost(url: ServiceUrl, setting: Setting, context: StateContext): Pg.PoolConfig[][] {
  const common = commonConfig(url, setting, context);
  const addresses = setting("hostaddr")?.split(",") ?? [];
  const ports = setting("port")?.split(",") ?? [];
  const hosts = (setting("host") ?? setting("hostaddr") ?? "localhost").split(",");
  return hosts.map((host, index) => {
    const port = (ports.length === 1 ? ports[0] : ports[index]) || DEFAULT_PORT;
    if (!/^\d+$/.test(port)) throw url.error("has a port that is not a number.");
    const login = [host.startsWith("/") ? "localhost" : host, port, common.database!, common.user!];
    const password = setting("password") ?? passwordFromFile(setting("passfile"), login, context);
    const config = { ...common, host: addresses[index] || host, port: Number(port), password };
    return tlsChoices(url, host, setting, context).map((ssl) => ({ ...config, ssl }));
  });
}

/** A server's own refusal says more than its lack of TLS does. */
function mostTelling(errors: readonly unknown[]): unknown {
  return errors.find((error) => error instanceof Error && "severity" in error) ?? errors.at(-1);
}

export class PostgresServer {
  /** For messages. It holds no password. */
  readonly address: string;
  private readonly hosts: Pg.PoolConfig[][];
  private readonly needsPrimary: boolean;
  private readonly driver: typeof Pg;
  private pool: Promise<Pg.Pool> | undefined;

  constructor(url: ServiceUrl, context: StateContext) {
    const setting = readSettings(url, context);
    const kind = setting("target_session_attrs") ?? "any";
    if (!SESSION_KINDS.includes(kind)) {
      throw url.error(
        "asks for a server that cannot be written to.",
        `Set target_session_attrs to one of: ${SESSION_KINDS.join(", ")}.`,
      );
    }
    this.needsPrimary = kind !== "any";
    this.hosts = configsByHost(url, setting, context);
    this.address = `postgres://${this.hosts.map(([config]) => `${config!.host}:${config!.port}`).join(",")}`;
    this.driver = loadPeer<typeof Pg>(["pg"], "postgres://", context);
  }

  async query<Row extends Pg.QueryResultRow>(sql: string, values?: unknown[]): Promise<Pg.QueryResult<Row>> {
    const opening = (this.pool ??= this.connect());
    let pool: Pg.Pool | undefined;
    try {
      pool = await opening;
      return await pool.query<Row>(sql, values);
    } catch (error) {
      // Another host may have taken over. The old pool's connections end when they have been idle.
      const mustChooseAgain = !pool || (this.hosts.length > 1 && isTransient(error));
      if (mustChooseAgain && this.pool === opening) this.pool = undefined;
      throw error;
    }
  }

  async close(): Promise<void> {
    const pool = await this.pool?.catch(() => undefined);
    await pool?.end();
  }

  private async connect(): Promise<Pg.Pool> {
    const errors: unknown[] = [];
    for (const configs of this.hosts) {
      for (const config of configs) {
        try {
          return await this.openPool(config);
        } catch (error) {
          errors.push(error);
          // A bad network is no reason to give up TLS.
          if (isTransient(error)) break;
        }
      }
    }
    throw errors.find(isTransient) ?? mostTelling(errors);
  }

  private async openPool(config: Pg.PoolConfig): Promise<Pg.Pool> {
    const pool = new this.driver.Pool(config);
    // An idle connection that breaks is replaced on the next query.
    pool.on("error", () => {});
    pool.on("connect", (client) => {
      const socket = (client as unknown as Pg.Client).connection.stream as Socket;
      socket.setTimeout(SILENCE_LIMIT_MS, () => socket.destroy(timedOut(SILENCE_LIMIT_MS)));
    });
    try {
      const { rows } = await pool.query<{ transaction_read_only: string }>("SHOW transaction_read_only");
      if (this.needsPrimary && rows[0]?.transaction_read_only === "on") throw new Error("the server is read-only");
      return pool;
    } catch (error) {
      await pool.end();
      throw error;
    }
  }
}
