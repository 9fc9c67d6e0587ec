// Amazon's Node client leaves proxies and CA bundles to its request handler. Its other clients read the variables.
import { errorCode } from "@purlin/support";
import type { HttpClient } from "./http.js";

interface AwsRequest {
  readonly protocol: string;
  readonly hostname: string;
  readonly port?: number;
  readonly method: string;
  readonly path: string;
  readonly query?: Record<string, string | string[] | null>;
  readonly headers: Record<string, string>;
  readonly body?: string | Uint8Array;
}

interface AwsResponse {
  readonly statusCode: number;
  readonly headers: Record<string, string>;
  readonly body: NodeJS.ReadableStream;
}

/** As the signature has it, which is stricter than `encodeURIComponent`. */
function escape(text: string): string {
  const percent = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, percent);
}

function queryOf({ query = {} }: AwsRequest): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().map((value) => (value === null ? escape(name) : `${escape(name)}=${escape(value)}`)),
  );
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

/** The client retries a broken connection only under Node's own code for it. */
function rethrowAsNodeWould(error: unknown): never {
  throw errorCode(error) === "UND_ERR_SOCKET" ? Object.assign(error as Error, { code: "ECONNRESET" }) : error;
}

export class AwsHandler {
  constructor(private readonly http: HttpClient) {}

  async handle(request: AwsRequest): Promise<{ response: AwsResponse }> {
    const { protocol, hostname, port, method } = request;
    // `Expect: 100-continue` is not signed, and many proxies never answer it.
    const sent = Object.entries(request.headers).filter(([name]) => name.toLowerCase() !== "expect");
    const { statusCode, headers, body } = await this.http
      .send({
        origin: `${protocol}//${hostname}${port ? `:${port}` : ""}`,
        path: request.path + queryOf(request),
        method,
        headers: Object.fromEntries(sent),
        body: request.body,
      })
      .catch(rethrowAsNodeWould);
    // The client does not read every body, and the failure of an unread one must not end the process.
    body.on("error", () => {});
    const received = Object.entries(headers).map(([name, value]) => [name, String(value)] as const);
    return { response: { statusCode, headers: Object.fromEntries(received), body } };
  }

  destroy(): void {
    this.http.close();
  }
}
