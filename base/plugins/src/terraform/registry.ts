// A client of the provider registry protocol that OpenTofu and Terraform share.
import { join } from "node:path";
import { UserError } from "../error-codes.js";
import { downloadArchive, withRetries } from "../install/download.js";
import { DownloadError, get, readJson, shownUrl } from "../install/http.js";
import { formatAddress, isLoopback, PLATFORM, type ProviderAddress } from "./address.js";
import { withStaging, type Context } from "./cache-folder.js";
import { badChecksum, signedHashes, type Download } from "./checksums.js";
import { archiveHash } from "./hashes.js";
import type { Origin } from "./origin.js";
import type { Pin } from "./pin.js";
import { storeArchive, type Installed } from "./store.js";

interface ListedVersion {
  readonly version?: unknown;
  readonly protocols?: unknown;
  readonly platforms?: unknown;
}

interface Answer {
  readonly json: Record<string, unknown>;
  /** After redirects. The links in an answer are relative to this. */
  readonly url: string;
}

const MOST_TOKEN_HOPS = 3;

const listOf = <T>(value: unknown): T[] => (Array.isArray(value) ? (value as T[]).filter((item) => item != null) : []);

/** A registry need not say which protocols and platforms a release has. */
function runsHere({ protocols, platforms }: ListedVersion): boolean {
  const spoken = listOf<string>(protocols);
  const built = listOf<{ os?: string; arch?: string }>(platforms).map(({ os, arch }) => `${os}_${arch}`);
  const isSpoken = spoken.length === 0 || spoken.some((protocol) => /^[56]\b/.test(protocol));
  return isSpoken && (built.length === 0 || built.includes(PLATFORM));
}

/** `fetch` drops a token at any change of origin. OpenTofu keeps it for another port or a subdomain of the host. */
function tokenMayFollow(from: URL, to: URL): boolean {
  const isSameSite = to.hostname === from.hostname || to.hostname.endsWith(`.${from.hostname}`);
  return to.origin !== from.origin && isSameSite && (to.protocol === "https:" || isLoopback(to.host));
}

export class Registry implements Origin {
  private readonly source: string;
  private readonly tokenVariable: string;
  private readonly downloads = new Map<string, Download>();
  private base: Promise<URL> | undefined;

  constructor(
    private readonly context: Context,
    private readonly address: ProviderAddress,
  ) {
    this.source = formatAddress(address);
    const hostname = address.host.replace(/:\d+$/, "");
    this.tokenVariable = `TF_TOKEN_${hostname.replaceAll("-", "__").replaceAll(".", "_")}`;
  }

  async versions(): Promise<string[]> {
    const { json } = await this.ask("versions", `The registry has no provider ${this.source}.`);
    const usable = listOf<ListedVersion>(json.versions).filter(runsHere);
    return usable.flatMap(({ version }) => (typeof version === "string" ? version : []));
  }

  async install(pin: Pin): Promise<Installed> {
    const { context } = this;
    const { url, hash } = await this.download(pin.version);
    // Pulumi's pins have no checksums, so nothing has vouched for this release yet.
    if (pin.hashes.length === 0) await this.hashes(pin.version);
    context.log(`Downloading ${this.source} ${pin.version}`);
    return withStaging(context, async (staging) => {
      const file = join(staging, "provider.zip");
      const archive = (): ReturnType<typeof get> => get(url, {}, context);
      const origin = { archive, latestVersion: async () => pin.version };
      await downloadArchive([origin], pin.version, file, { report: () => {}, signal: context.signal });
      const found = await archiveHash(context, file);
      if (found !== hash)
        throw badChecksum(this.address, `${shownUrl(url)} has the checksum ${found}, and not ${hash}`);
      return storeArchive(context, pin, file, `The download of ${this.source} ${pin.version}`);
    });
  }

  async hashes(version: string): Promise<string[]> {
    return signedHashes(this.context, this.address, await this.download(version));
  }

  private async download(version: string): Promise<Download> {
    const known = this.downloads.get(version);
    if (known) return known;
    const path = `${encodeURIComponent(version)}/download/${PLATFORM.replace("_", "/")}`;
    const { json, url } = await this.ask(path, `The registry has no ${this.source} ${version} for ${PLATFORM}.`);
    const link = (value: unknown): string | undefined => {
      return typeof value === "string" && value !== "" && URL.canParse(value, url)
        ? new URL(value, url).href
        : undefined;
    };
    const downloadUrl = link(json.download_url);
    if (downloadUrl === undefined || typeof json.shasum !== "string") {
      throw new DownloadError(`${shownUrl(url)} gave no download address or no checksum.`, 200);
    }
    const signingKeys = Object(json.signing_keys) as { gpg_public_keys?: unknown };
    const download: Download = {
      url: downloadUrl,
      filename: typeof json.filename === "string" ? json.filename : undefined,
      hash: `zh:${json.shasum.toLowerCase()}`,
      sumsUrl: link(json.shasums_url),
      signatureUrl: link(json.shasums_signature_url),
      keys: listOf<{ ascii_armor?: unknown }>(signingKeys.gpg_public_keys).map((key) => String(key.ascii_armor)),
    };
    this.downloads.set(version, download);
    return download;
  }

  private async getJson(url: string, hops: number = 0): Promise<Answer> {
    const token = this.context.env[this.tokenVariable];
    let answeredAt = url;
    const onAnswer = (finalUrl: string): void => void (answeredAt = finalUrl);
    try {
      const body = get(url, token ? { authorization: `Bearer ${token}` } : {}, { ...this.context, onAnswer });
      const json = await readJson(url, body);
      return { json, url: answeredAt };
    } catch (error) {
      const lostToken = token && error instanceof DownloadError && tokenMayFollow(new URL(url), new URL(answeredAt));
      if (!lostToken || hops === MOST_TOKEN_HOPS) throw error;
      return this.getJson(answeredAt, hops + 1);
    }
  }

  private async ask(path: string, ifMissing: string): Promise<Answer> {
    const { namespace, type } = this.address;
    const url = new URL(`${namespace}/${type}/${path}`, await (this.base ??= this.discover())).href;
    try {
      return await withRetries(() => this.getJson(url), this.context.signal);
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      if (error.status !== 404) throw this.unreachable(error);
      throw new UserError(ifMissing, { code: "terraform/not-found", fix: "Check its namespace, name and version." });
    }
  }

  private unreachable({ problem, status }: DownloadError): UserError {
    const { host, namespace, type } = this.address;
    const isRefused = status === 401 || status === 403;
    return new UserError(`The registry ${host} cannot be used. ${problem}`, {
      code: "terraform/registry",
      fix: isRefused
        ? `Set ${this.tokenVariable} to a token for it.`
        : `Check the host, or set PURLIN_TERRAFORM_MIRROR to a mirror that has the folder ${host}/${namespace}/${type}.`,
    });
  }

  private async servicesAt(scheme: string): Promise<URL> {
    const { json, url } = await this.getJson(`${scheme}://${this.address.host}/.well-known/terraform.json`);
    const path = json["providers.v1"];
    if (typeof path !== "string" || !URL.canParse(path, url)) throw new DownloadError("It serves no providers.", 200);
    return new URL(path.replace(/\/?$/, "/"), url);
  }

  private async discover(): Promise<URL> {
    // Plain HTTP is safe only where it does not leave the machine.
    const orPlain = (error: unknown): Promise<URL> => {
      const cannotConnect = error instanceof DownloadError && error.status === undefined;
      return cannotConnect && isLoopback(this.address.host) ? this.servicesAt("http") : Promise.reject(error);
    };
    try {
      return await withRetries(() => this.servicesAt("https").catch(orPlain), this.context.signal);
    } catch (error) {
      throw error instanceof DownloadError ? this.unreachable(error) : error;
    }
  }
}
