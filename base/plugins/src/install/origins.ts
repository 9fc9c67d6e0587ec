// The kinds of place that a `pluginDownloadURL` can name.
import { UserError } from "../error-codes.js";
import { executableName, normalVersion } from "../naming.js";
import type { PluginKind } from "../types.js";
import { DownloadError, get, readJson, shownUrl, type Chunk, type HttpOptions } from "./http.js";

export interface Origin {
  latestVersion(): Promise<string>;
  archive(version: string): AsyncIterable<Chunk>;
}

export interface OriginRequest extends HttpOptions {
  readonly kind: PluginKind;
  readonly name: string;
}

const OS = process.platform === "win32" ? "windows" : process.platform;
const ARCH = process.arch === "x64" ? "amd64" : process.arch;
export const PLATFORM = `${OS}-${ARCH}`;

const BINARY = "application/octet-stream";

function archiveName({ kind, name }: OriginRequest, version: string): string {
  return `${executableName(kind, name)}-v${version}-${PLATFORM}.tar.gz`;
}

function badUrl(url: string, fix: string): UserError {
  return new UserError(`Cannot download a plugin from ${shownUrl(url)}.`, { code: "plugin/bad-url", fix });
}

async function releaseVersion(url: string, body: AsyncIterable<Chunk>): Promise<string> {
  const { tag_name: tag } = await readJson(url, body);
  const version = typeof tag === "string" ? normalVersion(tag) : undefined;
  if (!version) throw new DownloadError(`The release at ${shownUrl(url)} is not tagged with a version.`, 200);
  return version;
}

function serverOrigin(template: string, request: OriginRequest): Origin {
  return {
    latestVersion() {
      const problem = `The server ${shownUrl(template)} cannot say which version of ${request.name} is the newest.`;
      return Promise.reject(new DownloadError(`${problem} Name a version.`, 404));
    },
    archive(version) {
      const values: Record<string, string> = { NAME: request.name, VERSION: version, OS, ARCH };
      const filled = template.replace(/\$\{(NAME|VERSION|OS|ARCH)\}/g, (_, key: string) => {
        return encodeURIComponent(values[key]!);
      });
      const url = new URL(filled);
      url.pathname = `${url.pathname.replace(/\/$/, "")}/${encodeURIComponent(archiveName(request, version))}`;
      return get(url.href, {}, request);
    },
  };
}

export function defaultRepository({ kind, name }: OriginRequest): string {
  const livesWithItsLanguage = kind === "converter" && (name === "yaml" || name === "hcl");
  const hasOwnPrefix = (kind === "converter" && !livesWithItsLanguage) || kind === "tool";
  return hasOwnPrefix ? `pulumi-${kind}-${name}` : `pulumi-${name}`;
}

function githubOrigin(url: URL, request: OriginRequest): Origin {
  const [owner, repository = defaultRepository(request), ...extra] = url.pathname.split("/").filter(Boolean);
  if (!url.host || !owner || extra.length > 0) throw badUrl(url.href, "Write github://HOST/OWNER[/REPOSITORY].");
  const releases = `https://${url.host}/repos/${owner}/${repository}/releases`;

  async function* ask(address: string, accept: string): AsyncIterable<Chunk> {
    const token = new URL(address).host === url.host ? request.env.GITHUB_TOKEN : undefined;
    try {
      yield* get(address, token ? { accept, authorization: `token ${token}` } : { accept }, request);
    } catch (error) {
      // A token that is limited to other repositories is refused even for public ones.
      const refused = error instanceof DownloadError && (error.status === 401 || error.status === 403);
      if (!token || !refused) throw error;
      yield* get(address, { accept }, request);
    }
  }

  async function* archive(version: string): AsyncIterable<Chunk> {
    const wanted = archiveName(request, version);
    if (url.host === "api.github.com" && owner === "pulumi") {
      try {
        // This address does not count against the API's rate limit.
        return yield* get(
          `https://github.com/${owner}/${repository}/releases/download/v${version}/${wanted}`,
          {},
          request,
        );
      } catch (error) {
        if (!(error instanceof DownloadError) || error.status === undefined) throw error;
      }
    }
    const release = `${releases}/tags/v${version}`;
    const { assets } = await readJson(release, ask(release, "application/json"));
    const listed = (Array.isArray(assets) ? assets : []) as ({ name?: string; url?: string } | null)[];
    const address = listed.find((asset) => asset?.name === wanted)?.url;
    if (!address || !URL.canParse(address)) throw new DownloadError(`The release ${release} has no ${wanted}.`, 404);
    yield* ask(address, BINARY);
  }

  const latest = `${releases}/latest`;
  return { latestVersion: () => releaseVersion(latest, ask(latest, "application/json")), archive };
}

function gitlabOrigin(url: URL, request: OriginRequest): Origin {
  const [project, ...extra] = url.pathname.split("/").filter(Boolean);
  if (!url.host || !project || extra.length > 0) throw badUrl(url.href, "Write gitlab://HOST/PROJECT_ID.");
  const releases = `https://${url.host}/api/v4/projects/${project}/releases`;
  const token = request.env.GITLAB_TOKEN;
  const ask = (address: string, accept: string): AsyncIterable<Chunk> => {
    return get(address, token ? { accept, authorization: `Bearer ${token}` } : { accept }, request);
  };
  const latest = `${releases}/permalink/latest`;
  return {
    latestVersion: () => releaseVersion(latest, ask(latest, "application/json")),
    archive: (version) => ask(`${releases}/v${version}/downloads/${archiveName(request, version)}`, BINARY),
  };
}

export function originAt(address: string, request: OriginRequest): Origin {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return serverOrigin(address, request);
  if (url?.protocol === "github:") return githubOrigin(url, request);
  if (url?.protocol === "gitlab:") return gitlabOrigin(url, request);
  if (url?.protocol === "git:") throw badUrl(address, "Clone it, and list its folder under `plugins:` in Pulumi.yaml.");
  throw badUrl(address, "Use a URL that starts with https://, http://, github:// or gitlab://.");
}
