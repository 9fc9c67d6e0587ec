// Stands between an engine and a provider's binary, which does not refuse a program for another major version.
// Calls pass through as bytes, so that methods and fields that Purlin does not know arrive whole.
import http2, { type ClientHttp2Session, type IncomingHttpHeaders, type ServerHttp2Stream } from "node:http2";
import { buffer } from "node:stream/consumers";
import { listenOnLoopback } from "@purlin/protocol/rpc/listeners/loopback";
import { decode, message, type PropertyMap } from "@purlin/protocol/wire";
import { refusalOf } from "./major-version.js";

const LOOPBACK = "127.0.0.1";
const SERVICE = "/pulumirpc.ResourceProvider/";
const CheckRequest = message<{ news: PropertyMap }, never>("pulumirpc.CheckRequest", [[3, "news", "struct"]]);
/** A byte that says whether the message is compressed, and its length. */
const MESSAGE_PREFIX = 5;
const INVALID_ARGUMENT = 3;
/** Node's own limits are below the sizes of schemas and of errors. Memory is in megabytes. */
const LIMITS = { maxSessionMemory: 4096, maxSendHeaderBlockLength: 2 ** 24, settings: { maxHeaderListSize: 2 ** 24 } };
const { NGHTTP2_CANCEL, NGHTTP2_FLAG_END_STREAM, NGHTTP2_INTERNAL_ERROR } = http2.constants;

function ignore(): void {}

/** Each call has a connection to itself while it runs, so that one that breaks takes no other with it. */
class Connections {
  readonly #idle: ClientHttp2Session[] = [];

  constructor(private readonly port: number) {}

  request(headers: IncomingHttpHeaders): http2.ClientHttp2Stream {
    let session = this.#idle.pop();
    while (session?.closed || session?.destroyed) session = this.#idle.pop();
    const open = session ?? http2.connect(`http://${LOOPBACK}:${this.port}`, LIMITS).on("error", ignore);
    return open.request(headers).on("close", () => this.#idle.push(open));
  }
}

function passAnswer(call: http2.ClientHttp2Stream, caller: ServerHttp2Stream): void {
  let trailers: IncomingHttpHeaders = {};
  call.on("trailers", (received: IncomingHttpHeaders) => (trailers = received));
  call.on("response", (headers, flags) => {
    if (caller.closed) return;
    const isWhole = (flags & NGHTTP2_FLAG_END_STREAM) !== 0;
    caller.respond(headers, { endStream: isWhole, waitForTrailers: !isWhole });
    if (isWhole) call.resume();
    else call.pipe(caller);
  });
  call.on("error", ignore).on("close", () => {
    if (!caller.writableEnded) caller.close(NGHTTP2_INTERNAL_ERROR);
  });
  caller.on("wantTrailers", () => caller.sendTrailers(trailers));
  caller.on("close", () => call.close(NGHTTP2_CANCEL));
}

function refuse(caller: ServerHttp2Stream, refusal: string): void {
  const status = { "grpc-status": INVALID_ARGUMENT, "grpc-message": encodeURI(refusal) };
  caller.respond({ ":status": 200, "content-type": "application/grpc", ...status }, { endStream: true });
}

/** `port` is the binary's. Gives the port that the engine is told. */
export async function guardVersion(port: number, plugin: { name: string; version: string }): Promise<number> {
  const connections = new Connections(port);
  // From then on, the version among the settings is that of the package that the parameters made.
  let isParameterized = false;

  async function serve(caller: ServerHttp2Stream, headers: IncomingHttpHeaders): Promise<void> {
    const path = headers[":path"];
    isParameterized ||= path === `${SERVICE}Parameterize`;
    const body = path === `${SERVICE}CheckConfig` && !isParameterized ? await buffer(caller) : undefined;
    const asked = body?.[0] === 0 ? decode(CheckRequest, body.subarray(MESSAGE_PREFIX)).news.version : undefined;
    const refusal = refusalOf(plugin, asked);
    if (refusal) return refuse(caller, refusal);
    const call = connections.request(headers);
    passAnswer(call, caller);
    if (body) call.end(body);
    else caller.pipe(call);
  }

  const server = http2.createServer(LIMITS).on("stream", (caller: ServerHttp2Stream, headers) => {
    caller.on("error", ignore);
    serve(caller, headers).catch(() => caller.close(NGHTTP2_INTERNAL_ERROR));
  });
  const listener = await listenOnLoopback((socket) => server.emit("connection", socket));
  listener.unref();
  return Number(listener.address.split(":").at(-1));
}
