// A Kubernetes API server on loopback, with no nodes and no controllers.
import { generateKeyPairSync } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { scratch, writeFiles } from "./files.js";
import { condaPrefix, freePort } from "./peers.js";
import { start, waitUntil } from "./process.js";

export async function startKubernetes() {
  const bin = join(await condaPrefix("kubernetes-server=1.34.3", "etcd=3.4.16"), "bin");
  const cwd = scratch();
  const token = "admin-token";
  const [store, peer, port] = [
    `http://127.0.0.1:${await freePort()}`,
    `http://127.0.0.1:${await freePort()}`,
    await freePort(),
  ];
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFiles(cwd, {
    "accounts.key": privateKey.export({ type: "pkcs1", format: "pem" }),
    "tokens.csv": `${token},admin,admin,system:masters\n`,
  });
  const launch = (program: string, flags: object) => {
    return start([join(bin, program), ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)], {
      cwd,
      env: {},
    });
  };
  const etcd = launch("etcd", {
    "listen-client-urls": store,
    "advertise-client-urls": store,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
  });
  const apiServer = launch("kube-apiserver", {
    "etcd-servers": store,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "endpoint-reconciler-type": "none",
    "secure-port": port,
    "cert-dir": "certs",
    "token-auth-file": "tokens.csv",
    "service-account-key-file": "accounts.key",
    "service-account-signing-key-file": "accounts.key",
    "service-account-issuer": "https://127.0.0.1",
    "service-cluster-ip-range": "10.0.0.0/24",
  });
  const host = `https://127.0.0.1:${port}`;
  const certificateFile = join(cwd, "certs/apiserver.crt");

  /** Gives the answer's JSON, which for a failure is a status with a `code`. */
  function call(method: string, path: string, body?: object): Promise<any> {
    const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const headers = { authorization: `Bearer ${token}`, "content-type": type };
    return new Promise((resolve, reject) => {
      const sent = request(host + path, { method, headers, ca: readFileSync(certificateFile) }, (reply) =>
        resolve(json(reply)),
      );
      sent.on("error", reject).end(body && JSON.stringify(body));
    });
  }

  async function stop() {
    for (const server of [apiServer, etcd]) server.child.kill("SIGKILL");
    await Promise.all([apiServer.done, etcd.done]);
  }

  const isReady = async () => {
    if (apiServer.child.exitCode !== null) throw new Error(apiServer.soFar());
    return (
      existsSync(certificateFile) &&
      (await call("GET", "/api/v1/namespaces/default").catch(() => ({}))).kind === "Namespace"
    );
  };
  await waitUntil("kube-apiserver", isReady, 300_000).catch((error) => stop().then(() => Promise.reject(error)));
  return { host, token, certificate: readFileSync(certificateFile, "utf8"), call, stop };
}
