import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { dispatcherFor, namedProxy } from "./proxy.js";

/** One loopback server is both the proxy and every host, and tells them apart by the form of the request. */
async function routeOf(host, NO_PROXY) {
  const server = createServer(({ url }, response) => response.end(url.startsWith("/") ? "direct" : "proxy"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  const target = new URL(`http://${host}:${port}`);
  const lookup = (_name, _options, found) => found(null, [{ address: "127.0.0.1", family: 4 }]);
  const env = { http_proxy: `127.0.0.1:${port}`, NO_PROXY: NO_PROXY.replace("PORT", port) };
  const dispatcher = dispatcherFor(target, env, { tls: { lookup } });
  onTestFinished(() => dispatcher.destroy());
  const { body } = await dispatcher.request({ origin: target.origin, path: "/", method: "GET" });
  return body.text();
}

test.each([
  ["files.test", "", "proxy"],
  ["files.test", "other.test,*", "direct"],
  ["files.test", "other.test, FILES.test", "direct"],
  ["cdn.files.test", "files.test", "direct"],
  ["myfiles.test", "files.test", "proxy"],
  ["cdn.files.test", "*.files.test", "direct"],
  ["files.test", "files.test:PORT", "direct"],
  ["files.test", "files.test:1", "proxy"],
  ["files.test", "10.0.0.0/8", "proxy"],
  ["localhost", "", "direct"],
  ["127.0.0.1", "10.0.0.0/8", "direct"],
])("%s with NO_PROXY=%j goes by %s", async (host, NO_PROXY, route) => {
  expect(await routeOf(host, NO_PROXY)).toBe(route);
});

test("a range is refused where it could decide the route", () => {
  const target = new URL("https://10.1.2.3");
  const env = { HTTPS_PROXY: "proxy.test:3128", NO_PROXY: "10.0.0.0/8" };
  expect(() => dispatcherFor(target, env)).toThrow("Add 10.1.2.3 to NO_PROXY");
  expect(() => dispatcherFor(target, { ...env, NO_PROXY: "10.0.0.0/8,10.1.2.3" })).not.toThrow();
  expect(() => dispatcherFor(target, { NO_PROXY: "10.0.0.0/8" })).not.toThrow();
});

test.each([
  ["http://127.0.1.1", ""],
  ["http://[::1]:8080", ""],
  ["http://files.test", "*"],
])("%s with NO_PROXY=%j takes no proxy, so it does not matter which is set", (target, NO_PROXY) => {
  expect(namedProxy(new URL(target), { HTTP_PROXY: "socks5://127.0.0.1:1", NO_PROXY })).toBeUndefined();
});
