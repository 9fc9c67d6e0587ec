// A client of a Python index: its "simple" pages, and its upload form.
import { normalName, type Distribution } from "@purlin/codegen";
import { escapeControls, messageOf, shorten, type Env } from "@purlin/support";
import { dispatcherFor } from "@purlin/support/proxy";
import { fetch, FormData, Response, type RequestInit } from "undici";
import { UserError } from "../error-codes.js";
import { metadataOf, type Archive } from "./archives.js";
import type { IndexDestination } from "./destination.js";

export interface IndexedFile {
  readonly fileName: string;
  /** In Python's form. */
  readonly version: string;
  readonly url: URL;
  readonly sha256: string | undefined;
  readonly isYanked: boolean;
}

interface Answer {
  readonly status: number;
  /** Where it sends the client. */
  readonly location: URL | undefined;
  readonly body: Buffer;
}

const LONGEST_REASON = 500;
const MOST_REDIRECTS = 5;
const LOGIN_FIX = "Set TWINE_PASSWORD to a token, with TWINE_USERNAME if the index has names, or fill in ~/.pypirc.";

function filesOn(page: string, pageUrl: URL): IndexedFile[] {
  return Array.from(page.matchAll(/<a\s([^<]*?)>\s*([^<>\s]+)\s*<\/a>/gi)).flatMap(
    ([, attributes = "", fileName = ""]) => {
      const href = /\bhref=["']([^"']*)/i.exec(attributes)?.[1];
      const version = /-(\d[^-]*)(?:\.tar\.gz|\.zip|(?:-[^-]+){3,4}\.whl)$/.exec(fileName)?.[1];
      if (!href || !version) return [];
      const url = new URL(href.replaceAll("&amp;", "&"), pageUrl);
      const sha256 = /^#sha256=(\w+)/.exec(url.hash)?.[1];
      return { fileName, version, url, sha256, isYanked: /\bdata-yanked\b/i.test(attributes) };
    },
  );
}

function refusal(what: string, { status, body }: Answer): UserError {
  const reason = body
    .toString()
    .replace(/<(style|title)[^]*?<\/\1>|<[^<>]*>/g, " ")
    .replace(/\s+/g, " ")
    .trim();
  return new UserError(`${what}: it answered ${status}. ${escapeControls(shorten(reason, LONGEST_REASON))}`.trimEnd(), {
    code: "package/index-failed",
    fix:
      status === 401 || status === 403
        ? LOGIN_FIX
        : "Check --registry, and run the command again. It uploads only what is missing.",
  });
}

export class PackageIndex {
  constructor(
    private readonly destination: IndexDestination,
    private readonly env: Env,
  ) {}

  async filesOf(packageName: string): Promise<IndexedFile[]> {
    const { simple } = this.destination;
    // An index may send the names that it lacks on to PyPI, whose releases are not its own.
    const [answer, url] = await this.get(
      new URL(`${normalName(packageName)}/`, simple),
      (next) => next.origin === simple.origin,
    );
    if (answer.status === 200) return filesOn(answer.body.toString(), url);
    if (!answer.location && answer.status !== 404) throw refusal(`${url.href} gave no list of releases`, answer);
    await this.requireIndex();
    return [];
  }

  async download({ url, fileName }: IndexedFile): Promise<Buffer> {
    const [answer] = await this.get(url, () => true);
    if (answer.status !== 200) throw refusal(`The index did not give ${fileName}`, answer);
    return answer.body;
  }

  async upload(distribution: Distribution, { kind, fileName, bytes, sha256 }: Archive): Promise<void> {
    const body = new FormData();
    const fields = { ":action": "file_upload", protocol_version: "1", filetype: kind, sha256_digest: sha256 };
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    body.append("pyversion", kind === "sdist" ? "source" : "py3");
    body.append("description", distribution.readme);
    for (const [name, value] of metadataOf(distribution)) {
      body.append(name === "Project-URL" ? "project_urls" : name.toLowerCase().replaceAll("-", "_"), value);
    }
    body.append("content", new Blob([bytes]), fileName);
    // Sent in pieces, a form can meet a closed connection where the index meant to answer 401.
    const form = new Response(body);
    const headers = { "content-type": form.headers.get("content-type") };
    const answer = await this.send(this.destination.upload, {
      method: "POST",
      headers,
      body: await form.arrayBuffer(),
    });
    if (answer.status >= 300) throw refusal(`${this.destination.upload.href} did not take ${fileName}`, answer);
  }

  /** At a wrong address, or behind a sign-in page, every package looks new, and no version would be judged. */
  private async requireIndex(): Promise<void> {
    const { simple } = this.destination;
    if (simple.hostname.endsWith("pypi.org")) return;
    const { status, location } = await this.send(simple, { method: "HEAD" });
    if (status !== 404 && !location) return;
    const detour = location ? ` It redirects to ${location.origin}${location.pathname}.` : "";
    throw new UserError(`There is no index at ${simple.href}, so the earlier releases are not known.${detour}`, {
      code: "package/index-failed",
      fix: "Pass --index-url with the URL that pip installs from.",
    });
  }

  private async get(first: URL, follows: (next: URL) => boolean): Promise<[Answer, URL]> {
    let url = first;
    for (let redirects = 0; ; redirects++) {
      const answer = await this.send(url, { headers: { accept: "text/html, */*;q=0.1" } });
      if (!answer.location || !follows(answer.location)) return [answer, url];
      if (redirects === MOST_REDIRECTS) throw refusal(`${first.href} redirects without end`, answer);
      url = answer.location;
    }
  }

  /** The credentials go to the host that takes uploads, and to no other. */
  private async send(url: URL, request: Pick<RequestInit, "method" | "body"> & { headers?: object }): Promise<Answer> {
    const { upload, authorization } = this.destination;
    const headers = { ...request.headers, ...(authorization && url.origin === upload.origin && { authorization }) };
    const dispatcher = dispatcherFor(url, this.env);
    try {
      const response = await fetch(url, { ...request, headers, dispatcher, redirect: "manual" });
      const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
      const body = Buffer.from(await response.arrayBuffer());
      return { status: response.status, location: location ? new URL(location, url) : undefined, body };
    } catch (error) {
      const reason = messageOf((error as Error).cause ?? error);
      throw new UserError(`${url.origin} cannot be reached: ${reason}`, {
        code: "package/index-failed",
        fix: request.body
          ? `An index may hang up on a wrong password. ${LOGIN_FIX}`
          : "Check --registry and the network.",
      });
    } finally {
      await dispatcher.close();
    }
  }
}
