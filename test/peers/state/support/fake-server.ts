import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface FakeRequest {
  method: string;
  url: URL;
  headers: http.IncomingHttpHeaders;
  body: Buffer;
}

/** A body that is not bytes is sent as JSON. */
export type FakeAnswer = [status: number, body?: object, headers?: Record<string, string>];

export async function startFake(answer: (request: FakeRequest) => FakeAnswer, tls?: https.ServerOptions) {
  const respond = async (request: http.IncomingMessage, response: http.ServerResponse) => {
    const url = new URL(request.url, `${tls ? "https" : "http"}://${request.headers.host}`);
    const [status, body, headers] = answer({
      method: request.method,
      url,
      headers: request.headers,
      body: await buffer(request),
    });
    const type = Buffer.isBuffer(body) ? "application/octet-stream" : "application/json";
    response.writeHead(status, { "content-type": type, ...headers });
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  };
  const listener = (request, response) => void respond(request, response).catch(() => response.destroy());
  const server = tls ? https.createServer(tls, listener) : http.createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    stop: () => {
      server.closeAllConnections();
      server.close();
    },
  };
}
