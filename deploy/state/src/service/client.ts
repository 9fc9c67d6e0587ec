// Calls one service, with retries. Its token goes to no other origin.
import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { escapeControls, isUserError, packageVersion, type StateContext } from "@purlin/support";
import { describeFailure, isTransient } from "../clients/failures.js";
import { HttpClient } from "../clients/http.js";
import { Patience } from "../clients/patience.js";
import { readBody } from "../clients/time-limits.js";
import { UserError } from "../error-codes.js";
import { jsonBytes, readJson } from "../large-json/index.js";
import { IDEMPOTENCY_HEADER, LOCK_HEADER, TEAM_CAPABILITY } from "../service-api.js";
import { Refusal, refusedBy, unlessStatus } from "./refusal.js";

const SMALLEST_ZIPPED_BYTES = 64 * 1024;

export function tokenFromVariable({ env }: StateContext): string | undefined {
  return env.PULUMI_ACCESS_TOKEN?.trim();
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export interface CallOptions {
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  /** Sent as JSON, unless it is a form. */
  readonly body?: object;
  /** An update's token, in place of the user's. */
  readonly lease?: string;
  readonly lock?: string;
  /** For a call that is made again soon anyway. */
  readonly once?: boolean;
}

interface Request {
  readonly url: URL;
  readonly method: Method;
  readonly headers: Record<string, string>;
  readonly body?: Buffer;
}

async function encodeBody(body: object | undefined): Promise<Pick<Request, "headers" | "body">> {
  if (body === undefined) return { headers: {} };
  const isForm = body instanceof URLSearchParams;
  const plain = isForm ? Buffer.from(body.toString()) : jsonBytes(body);
  const isZipped = plain.length >= SMALLEST_ZIPPED_BYTES;
  const bytes = isZipped ? await promisify(gzip)(plain, { level: 1 }) : plain;
  const headers = {
    "content-type": isForm ? "application/x-www-form-urlencoded" : "application/json",
    "content-length": String(bytes.length),
    ...(isZipped && { "content-encoding": "gzip" }),
  };
  return { headers, body: bytes };
}

export class ServiceClient {
  private readonly http: HttpClient;
  private readonly patience: Patience;
  private readonly warnings = new Set<string>();
  private advertised: Promise<ReadonlySet<string>> | undefined;

  constructor(
    readonly address: string,
    private readonly token: string | undefined,
    readonly context: StateContext,
  ) {
    if (token !== undefined && !/^[\x21-\x7e]+$/.test(token)) {
      throw new UserError("The access token holds a space or a character that no token has.", {
        code: "backend/credentials",
      });
    }
    this.http = new HttpClient(context.env, {});
    this.patience = new Patience(context);
  }

  async call<Answer = unknown>(method: Method, path: string, options: CallOptions = {}): Promise<Answer> {
    const bytes = await this.callForBytes(method, path, options);
    try {
      return (bytes.length > 0 ? readJson(bytes) : {}) as Answer;
    } catch {
      throw new UserError(`${this.address}${path} did not answer with JSON.`, {
        code: "backend/refused",
        fix: "Check that the URL is that of the service's API.",
      });
    }
  }

  async callForBytes(method: Method, path: string, options: CallOptions = {}): Promise<Buffer> {
    const url = new URL(this.address + path);
    for (const [name, value] of Object.entries(options.query ?? {})) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const { headers, body } = await encodeBody(options.body);
    Object.assign(headers, this.authorization(options.lease), { accept: "application/vnd.pulumi+9" });
    if (method !== "GET") headers[IDEMPOTENCY_HEADER] = randomUUID();
    if (options.lock) headers[LOCK_HEADER] = options.lock;
    return this.sendPatiently({ url, method, headers, body }, options.once ?? false);
  }

  /** A file that the service has pointed to, which may be on another host. */
  download(location: string): Promise<Buffer> {
    const url = new URL(location, `${this.address}/`);
    const headers = url.origin === new URL(this.address).origin ? this.authorization() : {};
    return this.sendPatiently({ url, method: "GET", headers }, false);
  }

  async offers(capability: string): Promise<boolean> {
    this.advertised ??= this.fetchCapabilities().catch((error: unknown) => {
      this.advertised = undefined;
      throw error;
    });
    return (await this.advertised).has(capability);
  }

  isTeamServer(): Promise<boolean> {
    return this.offers(TEAM_CAPABILITY);
  }

  close(): void {
    this.http.close();
  }

  private async fetchCapabilities(): Promise<ReadonlySet<string>> {
    const asking = this.call<{ capabilities?: readonly { capability: string }[] }>("GET", "/api/capabilities");
    const answer = await unlessStatus([404], asking);
    return new Set(answer?.capabilities?.map(({ capability }) => capability));
  }

  private authorization(lease?: string): Record<string, string> {
    if (lease) return { authorization: `update-token ${lease}` };
    return this.token ? { authorization: `token ${this.token}` } : {};
  }

  private usesVariable({ headers }: Request): boolean {
    return headers.authorization === `token ${tokenFromVariable(this.context)}`;
  }

  private async sendPatiently(request: Request, once: boolean): Promise<Buffer> {
    for (let attempt = 0; ; attempt++) {
      const sentAt = Date.now();
      try {
        const bytes = await this.send(request, attempt > 0);
        this.patience.noteAnswer();
        return bytes;
      } catch (cause) {
        if (isUserError(cause)) throw cause;
        const problem = `Could not reach ${request.url.origin}: ${describeFailure(cause)}`;
        if (isTransient(cause) && !once) await this.patience.pause({ problem, cause, attempt, sentAt });
        else if (cause instanceof Refusal) throw refusedBy(this.address, cause, this.usesVariable(request));
        else throw new UserError(problem, { code: "backend/refused", fix: "Check the service's URL.", cause });
      }
    }
  }

  private async send({ url, method, headers, body }: Request, isRepeat: boolean): Promise<Buffer> {
    const answer = await this.http.send({
      origin: url.origin,
      path: url.pathname + url.search,
      method,
      headers: { ...headers, "accept-encoding": "gzip", "user-agent": `purlin/${packageVersion()}` },
      body,
    });
    const sent = await readBody(answer.body);
    const bytes = answer.headers["content-encoding"] === "gzip" ? await promisify(gunzip)(sent) : sent;
    for (const warning of [answer.headers["x-pulumi-warning"] ?? []].flat()) this.warnOnce(warning);
    if (answer.statusCode < 300) return bytes;
    // A proxy may quote the request.
    const credential = headers.authorization?.split(" ")[1];
    const text = credential ? bytes.toString().replaceAll(credential, "****") : bytes.toString();
    throw new Refusal(answer.statusCode, text, isRepeat);
  }

  private warnOnce(warning: string): void {
    if (!this.warnings.has(warning)) this.context.notice?.(escapeControls(warning));
    this.warnings.add(warning);
  }
}
