// A call of one request and one response, as HTTP/2 messages.
import { unescape } from "node:querystring";
import { encodeHeaders } from "../../http2/hpack.js";
import type { OutgoingMessage } from "../../http2/sender.js";
import type { IncomingMessage } from "../../http2/session.js";
import { RpcCode, RpcError } from "../errors.js";
import { DETAILS_TRAILER, fromStatus, MAX_MESSAGE_BYTES, toStatus } from "../status.js";

/** A byte that says whether the message is compressed, which we never offer, and four for its length. */
const PREFIX_BYTES = 5;
const CONTENT_TYPE = { "content-type": "application/grpc" };
const RESPONSE_HEADERS = { ":status": "200", ...CONTENT_TYPE };
const RESPONSE_HEAD = encodeHeaders(RESPONSE_HEADERS);
const SUCCESS_TRAILERS = encodeHeaders({ "grpc-status": "0" });

function checkSize(size: number): void {
  if (size <= MAX_MESSAGE_BYTES) return;
  throw new RpcError(RpcCode.resourceExhausted, `A message has ${size} bytes, and the limit is ${MAX_MESSAGE_BYTES}.`);
}

export function withPrefix(message: Buffer): Buffer {
  checkSize(message.length);
  const body = Buffer.allocUnsafe(PREFIX_BYTES + message.length);
  body[0] = 0;
  body.writeUInt32BE(message.length, 1);
  body.set(message, PREFIX_BYTES);
  return body;
}

export function withoutPrefix(body: Buffer): Buffer {
  if (body.length < PREFIX_BYTES || body.readUInt32BE(1) !== body.length - PREFIX_BYTES) {
    throw new RpcError(RpcCode.internal, "The call did not carry one whole message.");
  }
  if (body[0] !== 0) throw new RpcError(RpcCode.unimplemented, "Compressed messages are not supported.");
  return body.subarray(PREFIX_BYTES);
}

export function requestHead(authority: string, path: string): Buffer {
  const target = { ":method": "POST", ":scheme": "http", ":authority": authority, ":path": path };
  return encodeHeaders({ ...target, ...CONTENT_TYPE, te: "trailers" });
}

export function successResponse(message: Buffer): OutgoingMessage {
  return { head: RESPONSE_HEAD, body: withPrefix(message), trailers: SUCCESS_TRAILERS };
}

export function failureResponse(thrown: unknown): OutgoingMessage {
  const { code, message, details } = toStatus(thrown);
  const status = { "grpc-status": String(code), "grpc-message": encodeURI(message) };
  const extra = details && { [DETAILS_TRAILER]: details.toString("base64") };
  return { head: encodeHeaders({ ...RESPONSE_HEADERS, ...status, ...extra }) };
}

/** The message of a response, unless its status is a failure. */
export function readResponse({ headers, body }: IncomingMessage): Buffer {
  const code = headers.get("grpc-status");
  if (code === "0") return withoutPrefix(body);
  if (code === undefined) {
    throw new RpcError(RpcCode.internal, `The answer is not gRPC. Its HTTP status is ${headers.get(":status")}.`);
  }
  const details = headers.get(DETAILS_TRAILER);
  throw fromStatus({
    code: Number(code) || RpcCode.unknown,
    message: unescape(headers.get("grpc-message") ?? ""),
    details: details === undefined ? undefined : Buffer.from(details, "base64"),
  });
}
