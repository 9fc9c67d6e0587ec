// Purlin's server in the forms that the client must work with.
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { startTestServer } from "../../../../server/src/test-support/server.js";

/** Only the routes that Pulumi's CLI calls, by which the server passes for any other service. */
export async function startPulumiRoutes(target: string, { journal = true } = {}) {
  const refused: string[] = [];
  const ours = /^\/api\/team|\/(locks|revisions|references|history)\b|partial=|purge=/;
  const proxy = createServer((incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    const answer = (status: number, json: object) => outgoing.writeHead(status).end(JSON.stringify(json));
    if (url === "/api/capabilities") return answer(200, { capabilities: [] });
    if (ours.test(url) || headers["x-purlin-lock"] || (method === "POST" && url.endsWith("/tags"))) {
      refused.push(`${method} ${url}`);
      return answer(404, { code: 404, message: "Not found" });
    }
    const { "idempotency-key": _key, "accept-encoding": _encoding, ...passed } = headers;
    const forwarded = request(target + url, { method, headers: passed }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      const { purlin: _details, reason: _reason, lock: _lock, ...json } = JSON.parse(text || "{}");
      answer(response.statusCode!, journal ? json : { ...json, journalVersion: undefined });
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const close = () => proxy.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, refused, close };
}

export interface ServiceKind {
  readonly database?: string;
  readonly pulumiRoutes?: { readonly journal: boolean };
}

export async function startService({ database, pulumiRoutes }: ServiceKind = {}) {
  const server = await startTestServer({ database });
  const front = pulumiRoutes && (await startPulumiRoutes(server.url, pulumiRoutes));
  const url = front?.url ?? server.url;
  return {
    url,
    server,
    refused: front?.refused ?? [],
    env: { PULUMI_BACKEND_URL: url, PULUMI_ACCESS_TOKEN: server.token, PULUMI_CONFIG_PASSPHRASE: undefined },
    async close() {
      front?.close();
      await server.close();
    },
  };
}
