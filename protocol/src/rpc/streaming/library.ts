// What streaming clients and servers share: the library's settings, and errors in its form.
import { Metadata, type ChannelOptions, type ServiceError, type StatusObject } from "@grpc/grpc-js";
import { RpcCode, type RpcError } from "../errors.js";
import { DETAILS_TRAILER, fromStatus, MAX_MESSAGE_BYTES, toStatus } from "../status.js";

export const CHANNEL_OPTIONS: ChannelOptions = {
  "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
  "grpc.max_send_message_length": MAX_MESSAGE_BYTES,
  "grpc-node.max_session_memory": Number.MAX_SAFE_INTEGER,
  "grpc-node.flow_control_window": 16 * 1024 * 1024,
  "grpc.enable_channelz": 0,
  // A call must never be sent twice.
  "grpc.enable_retries": 0,
  // Peers are on this machine, and secrets must not pass through a proxy that the environment names.
  "grpc.enable_http_proxy": 0,
  "grpc.service_config_disable_resolution": 1,
  // With the shared pool, connections would outlive the run that made them.
  "grpc.use_local_subchannel_pool": 1,
};

export function toGrpcStatus(thrown: unknown): Partial<StatusObject> {
  const { code, message, details } = toStatus(thrown);
  const metadata = new Metadata();
  if (details) metadata.set(DETAILS_TRAILER, details);
  return { code, details: message, metadata };
}

export function fromGrpcError(error: Partial<ServiceError>): RpcError {
  const [trailer] = error.metadata?.get(DETAILS_TRAILER) ?? [];
  const details = Buffer.isBuffer(trailer) ? trailer : undefined;
  return fromStatus({ code: error.code ?? RpcCode.unknown, message: error.details ?? error.message ?? "", details });
}

/** We encode and decode outside the library, so that a bad value is reported as itself. */
export const passBytes = (bytes: Buffer): Buffer => bytes;
