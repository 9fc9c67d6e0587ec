// gRPC calls of one request and one reply, straight on HTTP/2.
// Each resource takes several calls, and the gRPC library's layers cost more for each than all of the bridge does.
import { connect as connectHttp2, type ClientHttp2Session, type IncomingHttpHeaders } from "node:http2";
import { connect as connectSocket } from "node:net";
import { unescape } from "node:querystring";
import { RpcCode, RpcError, type Connection } from "@purlin/protocol/rpc";
import { decode, encode, type Method, type Service } from "@purlin/protocol/wire";

/** A byte that says whether the message is compressed, which we never allow, and four for its length. */
const FRAME_HEADER_BYTES = 5;
const WINDOW_BYTES = 16 * 1024 * 1024;
const SESSION_MEGABYTES = 2048;

function framed(message: Buffer): Buffer {
  const header = Buffer.alloc(FRAME_HEADER_BYTES);
  header.writeUInt32BE(message.length, 1);
  return Buffer.concat([header, message]);
}

function failureOf(status: IncomingHttpHeaders, body: Buffer): RpcError | undefined {
  const code = status["grpc-status"];
  if (code === undefined) return new RpcError(RpcCode.unavailable, "The connection ended before the reply.");
  if (code !== "0") return new RpcError(Number(code), unescape(String(status["grpc-message"] ?? "")));
  const isWhole = body.length >= FRAME_HEADER_BYTES && body.readUInt32BE(1) === body.length - FRAME_HEADER_BYTES;
  return isWhole ? undefined : new RpcError(RpcCode.internal, "The reply is not one whole message.");
}

function exchange(session: ClientHttp2Session, path: string, message: Buffer): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (session.closed || session.destroyed) throw new RpcError(RpcCode.unavailable, "The connection has ended.");
    const stream = session.request({
      ":method": "POST",
      ":path": path,
      "content-type": "application/grpc",
      te: "trailers",
    });
    const chunks: Buffer[] = [];
    // The status comes in the trailers, or in the headers when there is no reply.
    let status: IncomingHttpHeaders = {};
    const keepStatus = (headers: IncomingHttpHeaders): void => {
      status = headers;
    };
    stream.on("response", keepStatus).on("trailers", keepStatus);
    stream.on("data", (chunk: Buffer) => chunks.push(chunk));
    // A stream that fails also closes, with no status.
    stream.on("error", () => {});
    stream.on("close", () => {
      const body = Buffer.concat(chunks);
      const failure = failureOf(status, body);
      if (failure) reject(failure);
      else resolve(body.subarray(FRAME_HEADER_BYTES));
    });
    stream.end(framed(message));
  });
}

/** `address` is `unix:PATH` or `HOST:PORT`. It connects once: a call is never sent twice. */
export function connectUnary<S extends Service>(service: S, address: string): Connection<S> {
  const isSocketFile = address.startsWith("unix:");
  const session = connectHttp2(`http://${isSocketFile ? "localhost" : address}`, {
    createConnection: isSocketFile ? () => connectSocket(address.slice("unix:".length)) : undefined,
    settings: { initialWindowSize: WINDOW_BYTES },
    maxSessionMemory: SESSION_MEGABYTES,
  });
  // Each call in flight reports the failure.
  session.on("error", () => {});
  session.on("connect", () => session.setLocalWindowSize(WINDOW_BYTES));
  const call = async (method: Method, request: unknown): Promise<unknown> => {
    return decode(method.response, await exchange(session, method.path, encode(method.request, request)));
  };
  const calls = Object.entries(service).map(([name, method]) => [name, (request: unknown) => call(method, request)]);
  return { ...Object.fromEntries(calls), close: () => session.destroy() } as Connection<S>;
}
