// A failed call as gRPC carries it: a code, a message, and details in a trailer.
import { shorten } from "@purlin/support";
import { RpcStatus } from "../messages.js";
import { decode, encode } from "../wire/codec.js";
import { RpcError, toRpcError } from "./errors.js";

export interface Status {
  readonly code: number;
  readonly message: string;
  /** The value of `DETAILS_TRAILER`. */
  readonly details: Buffer | undefined;
}

export const DETAILS_TRAILER = "grpc-status-details-bin";
/** The limit that Pulumi's plugins and SDKs have too. */
export const MAX_MESSAGE_BYTES: number = 400 * 1024 * 1024;

/** A status travels in HTTP/2 headers, and peers drop the whole call when those are too large. */
const LONGEST_ENCODED_MESSAGE = 7000;

function shortened(message: string): string {
  // Lone surrogates would make percent-encoding throw.
  let text = Buffer.from(message).toString();
  for (let limit = LONGEST_ENCODED_MESSAGE; encodeURI(text).length > LONGEST_ENCODED_MESSAGE; limit *= 0.9) {
    text = Buffer.from(shorten(message, limit)).toString();
  }
  return text;
}

export function toStatus(thrown: unknown): Status {
  const { code, message: whole, details } = toRpcError(thrown);
  const message = shortened(whole);
  return { code, message, details: details.length > 0 ? encode(RpcStatus, { code, message, details }) : undefined };
}

export function fromStatus({ code, message, details }: Status): RpcError {
  return new RpcError(code, message, details ? decode(RpcStatus, details).details : []);
}
