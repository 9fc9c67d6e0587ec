import { readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { ResourceProvider } from "@purlin/protocol/messages";
import { implement, relayOnLoopback, serve } from "@purlin/protocol/rpc";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../../../test/support/files.js";
import { freePort } from "../../../test/support/peers.js";
import { waitUntil } from "../../../test/support/process.js";
import { routeToEngine } from "./engine-route.js";
import { createPluginHost, isPluginCrash, type EngineLink } from "./index.js";
import { machine } from "./test-support/plugins.js";

function launch(script: string, env: Record<string, string> = {}, link: Partial<EngineLink> = {}) {
  const search = machine(env);
  writeFiles(search.projectDir, { "dev/pulumi-resource-shop": script });
  const host = createPluginHost({ ...search, plugins: [{ kind: "resource", name: "shop", path: "dev" }] });
  const printed: string[] = [];
  const engine = {
    address: "127.0.0.1:1",
    onOutput: (line, stream) => printed.push(`${stream} ${line}`),
    ...link,
  } as EngineLink;
  const started = host.launchProvider({ name: "shop", version: "1.0.0" }, engine);
  onTestFinished(() =>
    started.then(
      (provider) => provider.stop(),
      () => {},
    ),
  );
  return { started, printed, dir: search.projectDir };
}

const sh = (body: string) => `#!/bin/sh\n${body}\n`;
const STAY = "exec /bin/sleep 600";

test.each([
  ["exits", sh("echo no licence >&2; exit 3"), /exited with code 3 before it was ready\. It printed:\n {2}no licence/],
  ["is killed", sh("kill -9 $$"), /was ended by SIGKILL/],
  ["prints rubbish", sh(`echo Welcome; ${STAY}`), /printed "Welcome" where its port number should be/],
  ["prints a port out of range", sh(`echo 70000; ${STAY}`), /printed "70000"/],
  ["prints without end", sh("exec /bin/cat /dev/zero"), /printed a line of \d+ characters/],
  ["has no interpreter", "#!/no/such/shell\n", /could not be started[^]*interpreter/],
  ["is not executable", "text", /could not be started[^]*Make the file executable/],
])("names a plugin that %s", async (_name, script, message) => {
  const error = await launch(script).started.catch((thrown) => thrown);
  expect(error.message).toMatch(/^The resource plugin shop v1\.0\.0 \(.*pulumi-resource-shop\)/);
  expect(error.message).toMatch(message);
});

test("gives up on a plugin that never prints a port", async () => {
  const { started } = launch(sh(STAY), { PURLIN_PLUGIN_START_TIMEOUT: "0.2" });
  await expect(started).rejects.toThrow(/plugin shop .* did not start within 0\.2 seconds/);
});

test("gives up on a plugin that prints a port and never speaks", async () => {
  const silent = createServer();
  await new Promise<void>((resolve) => silent.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void silent.close());
  const { started } = launch(sh(`echo ${(silent.address() as AddressInfo).port}; ${STAY}`), {
    PURLIN_PLUGIN_START_TIMEOUT: "1",
  });
  await expect(started.then(({ client }) => client.handshake({}))).rejects.toThrow(
    /plugin shop.* did not start within/,
  );
});

test("a cancelled start ends the process", async () => {
  const cancel = new AbortController();
  const { started, dir } = launch(sh(`echo $$ > pid; ${STAY}`), {}, { signal: cancel.signal });
  const pid = () => Number(readFileSync(join(dir, "pid"), { encoding: "utf8", flag: "a+" }));
  await waitUntil("the plugin", pid);
  cancel.abort(new Error("cancelled"));
  await expect(started).rejects.toThrow("cancelled");
  expect(() => process.kill(pid(), 0)).toThrow(/ESRCH/);
});

test("passes the engine's address and mapped variables, and hands over what it prints", async () => {
  const script = sh(`printf '4321\\r\\n'; echo "$1 $TOKEN"; printf unfinished >&2; ${STAY}`);
  const { started, printed } = launch(script, { MY_TOKEN: "t" }, { envVarMappings: { MY_TOKEN: "TOKEN" } });
  await waitUntil("output", () => printed.length > 0);
  await (await started).stop();
  expect(printed[0]).toBe("stdout 127.0.0.1:1 t");
});

test("a call to a plugin that has died says how, from the start of its panic", async () => {
  const stack = "i=0; while [ $i -lt 300 ]; do echo frame >&2; i=$((i+1)); done";
  const { started, printed } = launch(sh(`echo ${await freePort()}; echo 'panic: nil map' >&2; ${stack}; exit 2`));
  await waitUntil("the panic", () => printed.length > 300);
  const error = await (await started).client.create({}).catch((thrown) => thrown);
  expect(isPluginCrash(error)).toBe(true);
  expect(error.message).toMatch(
    /plugin shop .* exited with code 2 while it was in use\. It printed:\n {2}panic: nil map/,
  );
});

test("attaches to a provider in PULUMI_DEBUG_PROVIDERS", async () => {
  const attached: string[] = [];
  const server = await serve(implement(ResourceProvider, { attach: ({ address }) => void attached.push(address) }));
  const relay = await relayOnLoopback(server.address);
  const port = relay.address.split(":")[1];
  await (await launch(sh("exit 1"), { PULUMI_DEBUG_PROVIDERS: `other:1,shop:${port}` }).started).stop();
  relay.close();
  await server.close();
  expect(attached).toEqual(["127.0.0.1:1"]);
  await expect(launch(sh(""), { PULUMI_DEBUG_PROVIDERS: "shop:x" }).started).rejects.toThrow(/no valid port/);
});

test.each([
  ["source that runs in Node", () => process.execPath, /^unix:/],
  ["a Go program", (dir) => join(dir, "go-program"), /^unix:/],
  ["a script, which may start anything", (dir) => join(dir, "script"), /^127\.0\.0\.1:\d+$/],
])("%s gets an address that it can use", async (_name, fileIn, expected) => {
  const { projectDir } = machine({});
  writeFiles(projectDir, { "go-program": "\x7fELF\0\0Go\0\0id", script: sh("exec dotnet provider.dll") });
  const route = await routeToEngine({ file: fileIn(projectDir), args: [] }, "unix:///run/engine/socket");
  route.close();
  expect(route.address).toMatch(expected);
});

test("a plugin that needs a port is told that port in every request, and may itself be on a socket", async () => {
  const told: string[] = [];
  const handlers = {
    handshake: ({ engineAddress }) => void told.push(engineAddress),
    construct: ({ monitorEndpoint }) => void told.push(monitorEndpoint),
  };
  const plugin = await serve(implement(ResourceProvider, handlers));
  onTestFinished(() => plugin.close());
  const address = "unix:///run/engine/socket";
  const { started, printed } = launch(sh(`echo ${plugin.address}; echo "$1"; ${STAY}`), {}, { address });
  const { client } = await started;
  await client.handshake({ engineAddress: address });
  await client.construct({ monitorEndpoint: address });
  await waitUntil("output", () => printed.length > 0);
  const port = printed[0].replace("stdout ", "");
  expect(told).toEqual([port, port]);
});
