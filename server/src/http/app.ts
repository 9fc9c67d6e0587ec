import { randomUUID } from "node:crypto";
import type { SecureContextOptions } from "node:tls";
import cookie from "@fastify/cookie";
import formBody from "@fastify/formbody";
import helmet from "@fastify/helmet";
import { fastify, LogController, type FastifyInstance, type FastifyServerOptions } from "fastify";
import type { ServerOptions } from "../options.js";
import { Refusal } from "../refusal.js";
import { MINUTE } from "../time.js";
import { acceptJson, SMALL_BODY_BYTES } from "./bodies.js";
import { sendRefusal } from "./failures.js";
import type { Metrics } from "./metrics.js";
import { actorOf } from "./mount.js";

const SELF = ["'self'"];
const NONE = ["'none'"];

const CONTENT_SECURITY = {
  defaultSrc: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  imgSrc: SELF,
  connectSrc: SELF,
  // The form that logs a CLI in ends at the port where that CLI listens.
  formAction: [...SELF, "http://127.0.0.1:*"],
  baseUri: NONE,
  frameAncestors: NONE,
};

function settingsFor({ log, trustedProxies = [] }: ServerOptions): FastifyServerOptions {
  return {
    logger: { stream: { write: log }, formatters: { level: (level) => ({ level }) } },
    // Its lines have the query, which may hold a sign-in code or a signature.
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    trustProxy: trustedProxies.length > 0 && [...trustedProxies],
    bodyLimit: SMALL_BODY_BYTES,
    requestTimeout: 5 * MINUTE,
    exposeHeadRoutes: false,
    routerOptions: { maxParamLength: 400 },
    ajv: { customOptions: { coerceTypes: false, removeAdditional: false } },
    frameworkErrors: (_error, _request, reply) =>
      void sendRefusal(reply, new Refusal(400, "The path is not valid."), false),
  };
}

/** With no routes yet. */
export async function createApp(
  options: ServerOptions,
  https: SecureContextOptions | undefined,
  metrics: Metrics,
): Promise<FastifyInstance> {
  const app = fastify({ ...settingsFor(options), ...(https && { https }) }) as FastifyInstance;
  acceptJson(app);
  await app.register(formBody);
  await app.register(cookie);
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY },
    // With no referrer at all, a browser also hides the origin of our own forms.
    referrerPolicy: { policy: "same-origin" },
    strictTransportSecurity: { includeSubDomains: false },
  });
  app.addHook("onRequest", async (request, reply) => {
    reply.header("cache-control", "no-store");
    // Answered here, so that the body of a request to nowhere is never read.
    if (!request.is404) return undefined;
    return sendRefusal(reply, new Refusal(404, "There is nothing at this address."), !request.url.startsWith("/api/"));
  });
  app.addHook("onResponse", async (request, reply) => {
    const { method, ip: address, url, routeOptions } = request;
    const [status, milliseconds] = [reply.statusCode, Math.round(reply.elapsedTime)];
    metrics.countRequest({ method, route: routeOptions.url ?? "none", status }, reply.elapsedTime);
    // A flood shows in the metrics, and must not fill the disk.
    if (status === 429) return;
    request.log.info(
      { method, path: url.split("?")[0], status, milliseconds, address, actor: actorOf(request) },
      "request",
    );
  });
  return app;
}
