// What clients and servers share: the library, its settings, and errors in its form.
import type * as Grpc from "@grpc/grpc-js";
import { RpcStatus } from "../messages.js";
import { decode, encode } from "../wire/codec.js";
import { RpcCode, RpcError, toRpcError } from "./errors.js";

let library: typeof Grpc | undefined;

/** Loading takes a while. Call this ahead of need to overlap it with a wait. */
export function loadGrpc(): typeof Grpc {
  return (library ??= require("@grpc/grpc-js") as typeof Grpc);
}

/** The limit that Pulumi's plugins and SDKs have too. */
const MAX_MESSAGE_BYTES = 400 * 1024 * 1024;

export const CHANNEL_OPTIONS: Grpc.ChannelOptions = {
  "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
  "grpc.max_send_message_length": MAX_MESSAGE_BYTES,
  "grpc-node.max_session_memory": Number.MAX_SAFE_INTEGER,
  "grpc-node.flow_control_window": 16 * 1024 * 1024,
  "grpc.enable_channelz": 0,
  // A create must never be sent twice.
  "grpc.enable_retries": 0,
  // Peers are on this machine, and secrets must not pass through a proxy that the environment names.
  "grpc.enable_http_proxy": 0,
  "grpc.service_config_disable_resolution": 1,
  // With the shared pool, connections would outlive the run that made them.
  "grpc.use_local_subchannel_pool": 1,
};

const DETAILS_TRAILER = "grpc-status-details-bin";
/** A status travels in HTTP/2 headers, and peers drop the whole call when those are too large. */
const LONGEST_ENCODED_MESSAGE = 7000;

function shortened(message: string): string {
  // Lone surrogates would make the library's percent-encoding throw.
  let text = Buffer.from(message).toString();
  while (encodeURI(text).length > LONGEST_ENCODED_MESSAGE) {
    text = `${Buffer.from(text.slice(0, Math.min(LONGEST_ENCODED_MESSAGE, text.length) * 0.9)).toString()}…`;
  }
  return text;
}

export function toGrpcStatus(thrown: unknown): Partial<Grpc.StatusObject> {
  const { code, message: whole, details } = toRpcError(thrown);
  const message = shortened(whole);
  const metadata = new (loadGrpc().Metadata)();
  if (details.length > 0) metadata.set(DETAILS_TRAILER, encode(RpcStatus, { code, message, details }));
  return { code, details: message, metadata };
}

export function fromGrpcError(error: Partial<Grpc.ServiceError>): RpcError {
  const [trailer] = error.metadata?.get(DETAILS_TRAILER) ?? [];
  const details = Buffer.isBuffer(trailer) ? decode(RpcStatus, trailer).details : [];
  return new RpcError(error.code ?? RpcCode.unknown, error.details ?? error.message ?? "", details);
}

/** We encode and decode outside the library, so that a bad value is reported as itself. */
export const passBytes = (bytes: Buffer): Buffer => bytes;
