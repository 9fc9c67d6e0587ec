// The real Terraform providers and OpenTofu, from conda-forge, and a registry to serve them.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import * as openpgp from "openpgp";
import { condaPrefix } from "./peers.js";

export const PROVIDER_VERSIONS = {
  random: "3.9.0",
  local: "2.9.0",
  tls: "4.3.0",
  time: "0.14.0",
  postgresql: "1.26.0",
  vault: "5.9.0",
  kubernetes: "3.1.0",
  aws: "6.46.0",
  google: "7.33.0",
  azurerm: "4.74.0",
};

export type ProviderName = keyof typeof PROVIDER_VERSIONS;

export async function providerBinary(name: ProviderName, version = PROVIDER_VERSIONS[name]): Promise<string> {
  const plugins = join(await condaPrefix(`terraform-provider-${name}=${version}`), "plugins");
  const files = readdirSync(plugins, { recursive: true, encoding: "utf8" });
  return join(
    plugins,
    files.find((file) => basename(file).startsWith(`terraform-provider-${name}`))!,
  );
}

export async function tofuCli(): Promise<string> {
  return join(await condaPrefix("opentofu=1.11.5"), "bin/tofu");
}

export const PLATFORM = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;

export const sha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

async function signature(privateKey: openpgp.PrivateKey, content: string | Uint8Array) {
  const message = await openpgp.createMessage({ binary: Buffer.from(content) });
  return openpgp.sign({ message, signingKeys: privateKey, detached: true, format: "binary" });
}

/** A provider registry on loopback, which signs its checksums. Tests may change `files`, which has each answer by its path. */
export async function startProviderRegistry(token?: string) {
  const files = new Map<string, string | Uint8Array>([["/.well-known/terraform.json", '{"providers.v1":"/v1/"}']]);
  /** Where to send a request on, by its path. */
  const redirects = new Map<string, string>();
  const requests: string[] = [];
  const { privateKey, publicKey } = await openpgp.generateKey({ userIDs: [{ name: "Registry" }], format: "object" });
  const server = createServer(({ url = "", headers }, response) => {
    requests.push(url);
    if (redirects.has(url)) return void response.writeHead(307, { location: redirects.get(url) }).end();
    const toSign = url.endsWith(".sig") && !files.has(url) && files.get(url.slice(0, -".sig".length));
    if (toSign) return void signature(privateKey, toSign).then((bytes) => response.end(bytes));
    const isRefused = token && url.startsWith("/v1/") && headers.authorization !== `Bearer ${token}`;
    response.statusCode = files.has(url) ? 200 : 404;
    if (isRefused) response.statusCode = 401;
    response.end(isRefused ? undefined : files.get(url));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const versions = new Map<string, object[]>();

  /** Gives the path of the release's archive. */
  function publish(name: string, version: string, contents: Record<string, Uint8Array>): string {
    const archive = zipSync(contents, { level: 0 });
    const [base, filename] = [`/files/${name}/${version}`, `terraform-provider-${name}_${version}_${PLATFORM}.zip`];
    const [os, arch] = PLATFORM.split("_");
    versions.set(name, [...(versions.get(name) ?? []), { version, protocols: ["5.0"], platforms: [{ os, arch }] }]);
    const download = {
      filename,
      download_url: `${base}/${filename}`,
      shasums_url: `${base}/SUMS`,
      shasums_signature_url: `${base}/SUMS.sig`,
      shasum: sha256(archive),
      signing_keys: { gpg_public_keys: [{ ascii_armor: publicKey.armor() }] },
    };
    files.set(`/v1/hashicorp/${name}/versions`, JSON.stringify({ versions: versions.get(name) }));
    files.set(`/v1/hashicorp/${name}/${version}/download/${os}/${arch}`, JSON.stringify(download));
    files.set(download.download_url, archive);
    files.set(download.shasums_url, `${"0".repeat(64)}  other_platform.zip\n${download.shasum}  ${filename}\n`);
    return download.download_url;
  }

  return {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    files,
    redirects,
    requests,
    publish,
    async publishReal(name: ProviderName) {
      const file = await providerBinary(name);
      return publish(name, PROVIDER_VERSIONS[name], { [basename(file)]: readFileSync(file) });
    },
    close() {
      server.close().closeAllConnections();
    },
  };
}
