import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { archive, machine, SHOP, shopArchiveName } from "../test-support/plugins.js";
import { installPlugin } from "./index.js";

/** Forwards nothing. As a proxy it redirects to itself, as a server it has the archive, and it refuses tunnels. */
async function loopbackProxy() {
  const seen: string[] = [];
  const note = ({ method, url, headers }) => seen.push(`${method} ${url} ${headers["proxy-authorization"]}`);
  const server = createServer((request, response) => {
    note(request);
    if (request.url === "/direct") response.end(archive(SHOP));
    else response.writeHead(302, { location: `http://${address}/direct` }).end();
  });
  server.on("connect", (request, socket) => {
    note(request);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const address = `127.0.0.1:${server.address().port}`;
  return { seen, address };
}

const install = (downloadUrl, env) =>
  installPlugin("resource", { name: "shop", version: "1.2.3", downloadUrl }, machine(env));

test("a download takes the proxy, and a redirect to an exempt host goes there without the proxy's password", async () => {
  const { seen, address } = await loopbackProxy();
  await install("http://files.test", { HTTP_PROXY: `http://me:p%40ss@${address}` });
  expect(seen).toEqual([
    `GET http://files.test/${shopArchiveName("1.2.3")} Basic ${btoa("me:p@ss")}`,
    "GET /direct undefined",
  ]);
});

test("a proxy's name is sent with no password too", async () => {
  const { seen, address } = await loopbackProxy();
  await install("http://files.test", { HTTP_PROXY: `http://token@${address}` });
  expect(seen[0]).toContain(`Basic ${btoa("token:")}`);
});

test("HTTPS asks for a tunnel, and a refusal names the proxy without its password", async () => {
  const { seen, address } = await loopbackProxy();
  const error = await install("https://files.test", { HTTPS_PROXY: `http://me:hunter2@${address}` }).catch((e) => e);
  expect(seen[0]).toBe(`CONNECT files.test:443 Basic ${btoa("me:hunter2")}`);
  expect(error.message).toMatch(new RegExp(`with the proxy set to ${address}: .*403`));
  expect(error.message).not.toContain("hunter2");
});

test("a SOCKS proxy is refused", async () => {
  const installing = install("https://files.test", { HTTPS_PROXY: "socks5://127.0.0.1:1" });
  await expect(installing).rejects.toThrow("HTTPS_PROXY is not the URL of an HTTP proxy");
});
