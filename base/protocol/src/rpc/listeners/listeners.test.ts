import { execFile } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { repoRoot } from "../../../../../test/support/files.js";
import { ResourceProvider } from "../../messages.js";
import { connect, implement, relayOnLoopback, serve, servePlugin, socketPathOf } from "../index.js";
import { listenOnLoopback } from "./loopback.js";
import { listenOnPrivateSocket } from "./private-socket.js";

const NOBODY = 65_534;
const provider = implement(ResourceProvider, { create: () => ({ id: "1" }) });

async function createAt(address) {
  const client = connect(ResourceProvider, address);
  onTestFinished(client.close);
  return (await client.create({})).id;
}

test("a server's folder is its user's alone, and goes with it", async () => {
  const server = await serve(provider);
  const folder = dirname(socketPathOf(server.address));
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  expect(await createAt(server.address)).toBe("1");
  await server.close();
  expect(existsSync(folder)).toBe(false);
});

test.each(["/tmp/with space", `/tmp/${"long".repeat(30)}`, "/no/such/folder"])(
  "serves with TMPDIR=%s",
  async (folder) => {
    vi.stubEnv("TMPDIR", folder);
    onTestFinished(() => void vi.unstubAllEnvs());
    const server = await serve(provider);
    onTestFinished(() => server.close());
    expect(await createAt(server.address)).toBe("1");
  },
);

test("a plugin answers an engine on a socket with a socket, and any other with a port", async () => {
  const engine = await serve(provider);
  onTestFinished(() => engine.close());
  const beside = await servePlugin(provider, engine.address);
  expect(dirname(beside)).toBe(dirname(engine.address));
  expect(await createAt(beside)).toBe("1");
  expect(await createAt(`127.0.0.1:${await servePlugin(provider, "127.0.0.1:1")}`)).toBe("1");
});

test("a relay carries calls to a private socket", async () => {
  const server = await serve(provider);
  const relay = await relayOnLoopback(server.address);
  onTestFinished(() => server.close().then(() => relay.close()));
  expect(relay.address).toMatch(/^127\.0\.0\.1:\d+$/);
  expect(await createAt(relay.address)).toBe("1");
});

// Only root can become another user.
describe.runIf(process.platform === "linux" && process.getuid() === 0)("on a machine with other users", () => {
  async function greetingFor(user, address) {
    const target = socketPathOf(address) ?? { host: "127.0.0.1", port: Number(address.split(":")[1]) };
    const script = `process.setuid(${user});
      net.connect(${JSON.stringify(target)}).on("error", () => {}).on("data", (text) => fs.writeSync(1, text));`;
    return (await promisify(execFile)(process.execPath, ["-e", script])).stdout;
  }

  test.each([
    ["a private socket", listenOnPrivateSocket],
    ["a loopback port", listenOnLoopback],
  ])("%s takes only its own user's connections", async (_name, listen) => {
    const listener = await listen((socket) => socket.end("welcome"));
    onTestFinished(() => listener.close());
    expect(await greetingFor(0, listener.address)).toBe("welcome");
    expect(await greetingFor(NOBODY, listener.address)).toBe("");
  });
});

test("a process that only a background server is left in lives to see it closed", async () => {
  const script = `const { implement, serveInBackground } = require(${JSON.stringify(join(repoRoot, "dist/base/protocol/src/rpc"))});
    serveInBackground(implement({}, {})).then(async (server) => {
      const silentPeer = net.connect(server.address.replace("unix://", "")).on("error", () => {});
      await events.once(silentPeer, "data");
      silentPeer.pause().unref();
      await server.close();
      console.log("closed");
    });`;
  expect((await promisify(execFile)(process.execPath, ["-e", script])).stdout).toBe("closed\n");
});
