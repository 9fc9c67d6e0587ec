import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** Passes requests on to `target`, but answers 503 to those that `isDropped` picks. Gives its own URL. */
export async function startRelay(target: string, isDropped: (path: string) => boolean) {
  const relay = createServer((incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    if (isDropped(url)) return void outgoing.writeHead(503).end();
    const forwarded = request(target + url, { method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => relay.close().closeAllConnections());
  return `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
}
