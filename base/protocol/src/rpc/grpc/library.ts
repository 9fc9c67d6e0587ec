// What clients and servers share: the library's settings, and errors in its form.
import { Metadata, status, type ChannelOptions, type ServiceError, type StatusObject } from "@grpc/grpc-js";
import { ConnectionError, type RpcError } from "../errors.js";
import { DETAILS_TRAILER, fromStatus, MAX_MESSAGE_BYTES, toStatus } from "../status.js";

export const CHANNEL_OPTIONS: ChannelOptions = {
  "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
  "grpc.max_send_message_length": MAX_MESSAGE_BYTES,
  "grpc-node.max_session_memory": Number.MAX_SAFE_INTEGER,
  "grpc-node.flow_control_window": 16 * 1024 * 1024,
  "grpc.enable_channelz": 0,
  // With no retry policy, the library sends a call again only when the server is sure not to have started it.
  "grpc.service_config_disable_resolution": 1,
  "grpc.per_rpc_retry_buffer_size": MAX_MESSAGE_BYTES,
  "grpc.retry_buffer_size": MAX_MESSAGE_BYTES,
  // Peers are on this machine, and secrets must not pass through a proxy that the environment names.
  "grpc.enable_http_proxy": 0,
  // With the shared pool, connections would outlive the run that made them.
  "grpc.use_local_subchannel_pool": 1,
};

/** The codes that the library gives a call whose connection or stream broke. */
const BROKEN_CALL_CODES: readonly status[] = [
  status.UNAVAILABLE,
  status.CANCELLED,
  status.INTERNAL,
  status.RESOURCE_EXHAUSTED,
];

export function toGrpcStatus(thrown: unknown): Partial<StatusObject> {
  const { code, message, details } = toStatus(thrown);
  const metadata = new Metadata();
  if (details) metadata.set(DETAILS_TRAILER, details);
  return { code, details: message, metadata };
}

export function fromGrpcError({ code, details: message, metadata }: ServiceError): RpcError {
  // A server's own refusal comes with headers, such as its content type. One that the library makes up has none.
  const isAnswer = Object.keys(metadata.getMap()).length > 0 || !BROKEN_CALL_CODES.includes(code);
  if (!isAnswer) return new ConnectionError(message);
  const [trailer] = metadata.get(DETAILS_TRAILER);
  return fromStatus({ code, message, details: Buffer.isBuffer(trailer) ? trailer : undefined });
}

/** We encode and decode outside the library, so that a bad value is reported as itself. */
export const passBytes = (bytes: Buffer): Buffer => bytes;
