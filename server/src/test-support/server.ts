// A server in the test's own process, on loopback.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ServerOptions } from "../options.js";
import { startServer } from "../start.js";

export const ADMIN_TOKEN = "admin-token-of-the-tests";

/** Without `data`, it has a folder of its own, which `close` removes. */
export async function startTestServer(options: Partial<ServerOptions> = {}) {
  const data = options.data ?? mkdtempSync(join(tmpdir(), "purlin-server-"));
  const logLines: string[] = [];
  const env = { PURLIN_SERVER_ADMIN_TOKEN: ADMIN_TOKEN, ...options.env };
  const server = await startServer({ port: 0, cwd: data, log: (line) => logLines.push(line), ...options, data, env });
  const close = async () => {
    await server.close();
    if (!options.data) rmSync(data, { recursive: true, force: true });
  };
  return { ...server, token: env.PURLIN_SERVER_ADMIN_TOKEN, data, logLines, close };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
