// Installs both packages as users do.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get, request } from "node:https";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot, scratch, writeFiles } from "../../support/files.js";
import { must, run, waitUntil } from "../../support/process.js";
import { startServerProcess } from "../../support/server.js";

const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_PATH$)/.test(name)));

async function install(packageFolder: string, cwd: string) {
  const packed = await must(["npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", cwd], {
    cwd: packageFolder,
    env,
  });
  const tarball = packed.stdout.trim().split("\n").at(-1);
  await must(["npm", "install", "--no-audit", "--no-fund", "--prefer-offline", "--ignore-scripts", `./${tarball}`], {
    cwd,
    env,
  });
}

test("`serve` names its package, which installs with no script, serves TLS and stops cleanly", async () => {
  const cwd = scratch();
  writeFiles(cwd, { "package.json": "{}" });
  const command = [process.execPath, join(cwd, "node_modules/.bin/purlin")];
  const data = ["--data", join(cwd, "data")];
  await install(repoRoot, cwd);
  expect((await run([...command, "serve", ...data], { cwd, env })).stderr).toMatch(
    /purlin-server, which is not installed/,
  );
  await install(join(repoRoot, "server/dist"), cwd);

  const subject = ["-subj", "/CN=purlin", "-addext", "subjectAltName=IP:127.0.0.1"];
  await must(
    ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "cert", ...subject],
    { cwd },
  );
  const server = await startServerProcess([...data, "--tls-cert", join(cwd, "cert"), "--tls-key", join(cwd, "key")], {
    command,
  });
  const ca = readFileSync(join(cwd, "cert"));
  const headers = {
    authorization: `token ${server.token}`,
    "content-type": "application/json",
    expect: "100-continue",
  };
  const underWay = request(`${server.url}/api/stacks/organization/web`, { ca, headers, method: "POST" });
  await once(underWay, "continue");
  const stopped = server.stop();
  const isRefused = () =>
    once(get(`${server.url}/health`, { ca, agent: false }), "response").then(
      ([response]) => !response.resume(),
      () => true,
    );
  await waitUntil("the stop to begin", isRefused);
  const [response] = await once(underWay.end('{"stackName":"dev"}'), "response");
  expect(response.resume().statusCode).toBe(200);
  const { code, stderr } = await stopped;
  expect([
    code,
    stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).msg)
      .at(-1),
  ]).toEqual([0, "stopped"]);

  await must([...command, "serve", "rotate-key", "new.key", ...data], { cwd });
  await must([...command, "serve", "backup", "backup", ...data], { cwd });
  expect((await must([...command, "serve", "restore", "backup", "--data", "restored"], { cwd })).stdout).toBe(
    "Restored 1 stack.\n",
  );
});
