// Installs the programs that tests and benchmarks run beside Purlin, once, into a cache folder.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { must, waitUntil } from "./process.js";

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "purlin-peers");
const INSTALL_TIMEOUT_MS = 20 * 60_000;

function tryLock(file: string): boolean {
  try {
    writeFileSync(file, String(process.pid), { flag: "wx" });
    return true;
  } catch {
    try {
      process.kill(Number(readFileSync(file, "utf8")), 0);
    } catch {
      rmSync(file, { force: true });
    }
    return false;
  }
}

/** The folder that `install` fills for these specs. Test files that run at once share one install. */
export async function cached(specs: readonly string[], install: (folder: string) => Promise<unknown>) {
  const digest = createHash("sha256").update(specs.join(" ")).digest("hex").slice(0, 8);
  const folder = join(cache, `${specs[0].replace(/[^\w.]+/g, "-")}-${digest}`);
  const isReady = () => existsSync(`${folder}.ready`);
  if (isReady()) return folder;
  mkdirSync(cache, { recursive: true });
  await waitUntil(`the install of ${specs.join(", ")}`, () => tryLock(`${folder}.lock`), INSTALL_TIMEOUT_MS);
  try {
    if (!isReady()) {
      rmSync(folder, { recursive: true, force: true });
      await install(folder);
      writeFileSync(`${folder}.ready`, "");
    }
  } finally {
    rmSync(`${folder}.lock`, { force: true });
  }
  return folder;
}

/** A prefix with these conda-forge packages. Programs are in its `bin`. */
export function condaPrefix(...specs: string[]): Promise<string> {
  return cached(specs, (folder) =>
    must(["micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge", ...specs]),
  );
}

/** A folder whose `node_modules` has these npm packages. */
export function npmPrefix(...specs: string[]): Promise<string> {
  const flags = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts"];
  return cached(specs, (folder) => must(["npm", "install", "--prefix", folder, ...flags, ...specs]));
}

/** The packaged release, or the one in the folder that `PULUMI_PEER_BIN` names. */
export async function pulumiCli(): Promise<string> {
  if (process.env.PULUMI_PEER_BIN) return join(process.env.PULUMI_PEER_BIN, "pulumi");
  return join(await condaPrefix("pulumi-core=3.125.0"), "bin/pulumi");
}

export async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}
