import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Header, type HeaderData } from "tar";
import { onTestFinished } from "vitest";
import { scratch } from "../../../../test/support/files.js";
import { PLATFORM } from "../install/index.js";

export function machine(env: Record<string, string> = {}) {
  const projectDir = scratch();
  const home = join(projectDir, "home");
  return {
    projectDir,
    cache: join(home, "plugins"),
    env: { PULUMI_HOME: home, PATH: join(projectDir, "bin"), ...env },
  };
}

export type Entry = HeaderData & { text?: string };

export function archive(...entries: Entry[]): Buffer {
  const blocks = entries.flatMap(({ text = "", ...data }) => {
    const header = new Header({ type: "File", mode: 0o755, size: text.length, ...data });
    header.encode();
    return [header.block!, Buffer.from(text), Buffer.alloc((512 - (text.length % 512)) % 512)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

export const SHOP: Entry = { path: "pulumi-resource-shop", text: "#!/bin/sh\n" };
export const shopArchiveName = (version: string) => `pulumi-resource-shop-v${version}-${PLATFORM}.tar.gz`;

/** A status, bytes or JSON. */
type Answer = number | object;

/** Stands in for every host: `fetch` sends each URL to a loopback server, which answers from `routes`. */
export async function web(routes: Record<string, Answer | ((authorization?: string) => Answer)>) {
  const requests: { url: string; authorization?: string }[] = [];
  const server = createServer((request, response) => {
    const url = decodeURIComponent(request.url!.slice(1));
    const { authorization } = request.headers;
    requests.push({ url, authorization });
    const route = routes[url] ?? 404;
    const answer = typeof route === "function" ? route(authorization) : route;
    if (typeof answer === "number") response.writeHead(answer).end();
    else response.end(Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const redirected = (url: unknown, init?: RequestInit) => fetch(base + encodeURIComponent((url as URL).href), init);
  return { requests, fetch: redirected as typeof fetch };
}
