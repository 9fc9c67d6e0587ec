// A PostgreSQL server on loopback that trusts every client.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./files.js";
import { condaPrefix, freePort } from "./peers.js";
import { must, run, waitUntil } from "./process.js";

const POSTGRES = "postgresql=18.6";
const NOBODY = 65534;

export async function startPostgres() {
  const cwd = scratch();
  // The server refuses to run as root. Another user may not enter root's cache, and an install cannot be moved.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  const prefix = user ? join(cwd, "programs") : await condaPrefix(POSTGRES);
  if (user) {
    await must(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", POSTGRES]);
    chownSync(cwd, NOBODY, NOBODY);
  }
  const launch = (program: string, ...args: string[]) => {
    return spawn(join(prefix, "bin", program), ["-D", "data", ...args], { cwd, env: {}, stdio: "ignore", ...user });
  };
  const [code] = await once(
    launch("initdb", "-U", "admin", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"),
    "exit",
  );
  if (code !== 0) throw new Error(`initdb ended with ${code}.`);
  const port = await freePort();
  const psql = (sql: string) => [join(prefix, "bin/psql"), "-XAtc", sql, `postgres://admin@127.0.0.1:${port}/postgres`];
  let stop: () => Promise<unknown>;
  const start = async () => {
    const server = launch("postgres", "-h", "127.0.0.1", "-p", String(port), "-k", "", "-F");
    const exited = once(server, "exit");
    // This signal ends every process of the server at once, with no checkpoint, as a crash does.
    stop = () => {
      server.kill("SIGQUIT");
      return exited;
    };
    await waitUntil("PostgreSQL", async () => (await run(psql("select 1"))).code === 0);
  };
  await start();
  return {
    port,
    user: "admin",
    /** Rows on lines, with `|` between columns. */
    query: async (sql: string) => (await must(psql(sql))).stdout.trim(),
    stop: async () => void (await stop()),
    crashAndRestart: () => stop().then(start),
  };
}
