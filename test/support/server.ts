// `purlin serve` in a process of its own.
import { apiOf } from "@purlin/server/test-support/api";
import { start, waitUntil } from "./process.js";
import { cleanEnv, purlinCommand } from "./project.js";

const TOKEN = "admin-token-of-the-process";

export async function startServerProcess(flags: readonly string[], { command = purlinCommand, port = 0 } = {}) {
  const env = { ...cleanEnv(), PURLIN_SERVER_ADMIN_TOKEN: TOKEN };
  const { child, done, soFar } = start([...command, "serve", "--port", String(port), ...flags], { env });
  const address = () => /Serving at (\S+)\n/.exec(soFar())?.[1];
  await waitUntil("the server", () => address() || child.exitCode !== null);
  const url = address();
  if (!url) throw new Error(`The server did not start:\n${(await done).output}`);
  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return done;
  };
  return {
    url,
    pid: child.pid,
    token: TOKEN,
    api: apiOf(url, TOKEN),
    /** What makes either CLI use the server, and its keys. */
    env: { PULUMI_BACKEND_URL: url, PULUMI_ACCESS_TOKEN: TOKEN, PULUMI_CONFIG_PASSPHRASE: undefined },
    stop: () => end("SIGTERM"),
    kill: () => end("SIGKILL"),
  };
}
