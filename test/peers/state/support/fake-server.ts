import { once } from "node:events";
import { readFileSync } from "node:fs";
import * as http from "node:http";
import * as https from "node:https";
import { isIP, type AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { scratch } from "../../../support/files.js";
import { must } from "../../../support/process.js";

export interface FakeRequest {
  method: string;
  url: URL;
  headers: http.IncomingHttpHeaders;
  body: Buffer;
}

/** A body that is not bytes is sent as JSON. */
export type FakeAnswer = [status: number, body?: object, headers?: Record<string, string>];

/** A certificate that is its own authority. */
export async function makeCertificate(...hosts: string[]) {
  const dir = scratch();
  const names = hosts.map((host) => `${isIP(host) ? "IP" : "DNS"}:${host}`).join(",");
  const subject = ["-subj", "/CN=test", "-addext", `subjectAltName=${names}`];
  const output = ["-nodes", "-keyout", "key.pem", "-out", "cert.pem"];
  await must(["openssl", "req", "-x509", "-newkey", "rsa:2048", ...subject, ...output], { cwd: dir });
  const [file, keyFile] = [join(dir, "cert.pem"), join(dir, "key.pem")];
  return { dir, file, keyFile, tls: { key: readFileSync(keyFile), cert: readFileSync(file) } };
}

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
