import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { createSecureContext, type SecureContextOptions } from "node:tls";
import { MEGABYTE, messageOf } from "@purlin/support";
import type { FastifyInstance } from "fastify";
import { ensureAdmin } from "./access/first-admin.js";
import { openDatabase } from "./database/open.js";
import type { Database } from "./database/tables.js";
import { UserError } from "./error-codes.js";
import { checkExposure, DEFAULT_HOST } from "./exposure.js";
import { createApp } from "./http/app.js";
import { FailedSignIns } from "./http/failed-sign-ins.js";
import { Metrics } from "./http/metrics.js";
import { mount, type Services } from "./http/mount.js";
import type { Route } from "./http/route.js";
import { Keys } from "./keys/keys.js";
import { renewAllLocks, startSweeper } from "./operations/sweeper.js";
import type { RunningServer, ServerOptions } from "./options.js";
import { allRoutes } from "./routes/index.js";
import { SECOND } from "./time.js";

const DEFAULT_STATE_MEGABYTES = 64;
/** A body is parsed as one string, and Node has none over 512 MB. */
const MOST_STATE_MEGABYTES = 500;
/** Under the 10 seconds after which a container is killed. */
const STOP_GRACE = 8 * SECOND;

export interface StartedServer extends RunningServer {
  /** Where it listens, which `url` is not if a proxy stands in front. */
  readonly localUrl: string;
  readonly routes: readonly Route[];
  readonly services: Services;
}

function readTls({ tls }: ServerOptions): SecureContextOptions | undefined {
  if (!tls) return undefined;
  try {
    const files = { cert: readFileSync(tls.certificateFile), key: readFileSync(tls.keyFile) };
    createSecureContext(files);
    return files;
  } catch (cause) {
    throw new UserError(`Could not use the TLS certificate and key: ${messageOf(cause)}`, {
      code: "server/invalid",
      fix: "Give two PEM files that belong together.",
      cause,
    });
  }
}

function largeBodyBytes({ maxStateMegabytes = DEFAULT_STATE_MEGABYTES }: ServerOptions): number {
  if (maxStateMegabytes >= 1 && maxStateMegabytes <= MOST_STATE_MEGABYTES) return maxStateMegabytes * MEGABYTE;
  throw new UserError(`The largest state must be 1 to ${MOST_STATE_MEGABYTES} MB.`, { code: "server/invalid" });
}

async function listen(app: FastifyInstance, { host = DEFAULT_HOST, port, tls }: ServerOptions): Promise<string> {
  await app.ready();
  await app.listen({ host, port }).catch((cause: unknown) => {
    throw new UserError(`Could not listen on port ${port} of ${host}: ${messageOf(cause)}`, {
      code: "server/listen",
      fix: "Pass another --port or --host.",
      cause,
    });
  });
  const bound = (app.server.address() as AddressInfo).port;
  return `${tls ? "https" : "http"}://${host.includes(":") ? `[${host}]` : host}:${bound}`;
}

/** Clients send again what was cut off, so a request that outlasts the grace loses nothing. */
async function stopListening(app: FastifyInstance): Promise<void> {
  const cutOff = setTimeout(() => app.server.closeAllConnections(), STOP_GRACE);
  // A connection that was busy when the stop began would otherwise be kept alive.
  const closing = setInterval(() => app.server.closeIdleConnections(), 50);
  await app.close();
  clearTimeout(cutOff);
  clearInterval(closing);
}

async function serve(
  db: Database,
  options: ServerOptions,
  https: SecureContextOptions | undefined,
): Promise<StartedServer> {
  let url = options.publicUrl && new URL(options.publicUrl).origin;
  const services: Services = {
    db,
    largeBodyBytes: largeBodyBytes(options),
    keys: await Keys.open(db, options),
    failedSignIns: new FailedSignIns(),
    publicUrl: () => url!,
  };
  await ensureAdmin(db, options);
  await renewAllLocks(services);
  const metrics = new Metrics(db);
  const app = await createApp(options, https, metrics);
  const routes = allRoutes(options, metrics, services.failedSignIns);
  for (const route of routes) mount(app, services, route);
  const localUrl = await listen(app, options);
  url ??= localUrl;
  const stopSweeper = startSweeper(services, (error) => app.log.error({ problem: messageOf(error) }, "sweep failed"));
  const stop = async (): Promise<void> => {
    await stopListening(app);
    await stopSweeper();
    await db.destroy();
    app.log.info("stopped");
  };
  let stopping: Promise<void> | undefined;
  const masterKey = services.keys.masterKeyPlace;
  return { url, masterKey, localUrl, routes, services, close: () => (stopping ??= stop()) };
}

export async function startServer(options: ServerOptions): Promise<StartedServer> {
  checkExposure(options);
  const https = readTls(options);
  const db = await openDatabase(options);
  return serve(db, options, https).catch(async (error: unknown) => {
    await db.destroy();
    throw error;
  });
}
