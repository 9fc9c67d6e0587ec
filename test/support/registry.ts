// A real npm registry on loopback. It has no uplink, so it serves only what a test publishes.
import { join } from "node:path";
import { scratch, writeFiles } from "./files.js";
import { freePort, npmPrefix } from "./peers.js";
import { start, waitUntil } from "./process.js";

const CONFIG = `storage: ./storage
auth: { htpasswd: { file: ./htpasswd } }
uplinks: {}
packages:
  "**": { access: $all, publish: $authenticated }
max_body_size: 200mb
web: { enable: false }
log: { type: stdout, format: pretty, level: error }
`;

async function signUp(url: string): Promise<string> {
  const response = await fetch(`${url}-/user/org.couchdb.user:author`, {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ name: "author", password: "loopback-only" }),
  });
  return ((await response.json()) as { token: string }).token;
}

/** Call `stop` when done. */
export async function startRegistry() {
  const verdaccio = join(await npmPrefix("verdaccio@6.8"), "node_modules/verdaccio/bin/verdaccio");
  const folder = scratch();
  const host = `127.0.0.1:${await freePort()}`;
  const url = `http://${host}/`;
  writeFiles(folder, { "config.yaml": CONFIG });
  const server = start([process.execPath, verdaccio, "--config", join(folder, "config.yaml"), "--listen", host]);
  await waitUntil("the registry", () => {
    if (server.child.exitCode !== null) throw new Error(`The registry ended:\n${server.soFar()}`);
    return fetch(`${url}-/ping`).catch(() => false);
  });
  writeFiles(folder, { npmrc: `registry=${url}\n//${host}/:_authToken=${await signUp(url)}\n` });
  return {
    url,
    /** `base` with npm pointed at this registry alone, and signed in to it. */
    env: (base: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
      ...Object.fromEntries(Object.entries(base).filter(([name]) => !/^npm_config_/i.test(name))),
      npm_config_userconfig: join(folder, "npmrc"),
      npm_config_registry: url,
      npm_config_cache: join(folder, "cache"),
      npm_config_noproxy: "127.0.0.1",
      npm_config_audit: "false",
      npm_config_fund: "false",
      npm_config_update_notifier: "false",
    }),
    async stop() {
      server.child.kill();
      await server.done;
    },
  };
}
