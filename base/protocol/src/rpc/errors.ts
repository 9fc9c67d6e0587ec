import { messageOf } from "@purlin/support";
import type { ErrorDetail } from "../messages.js";
import { decode, encode } from "../wire/codec.js";
import type { MessageType } from "../wire/descriptors.js";

/** The gRPC status codes that we send or act on. */
export const RpcCode = {
  cancelled: 1,
  unknown: 2,
  invalidArgument: 3,
  deadlineExceeded: 4,
  notFound: 5,
  resourceExhausted: 8,
  failedPrecondition: 9,
  unimplemented: 12,
  internal: 13,
  unavailable: 14,
  /** Ours for a call that did its work, and whose result is lost. */
  dataLoss: 15,
} as const;

const RPC_ERROR = Symbol.for("purlin.RpcError");

/** A failed call. A handler throws one to choose its code and details; anything else it throws is `unknown`. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly details: readonly ErrorDetail[] = [],
    options?: ErrorOptions,
  ) {
    super(message, options);
    Object.defineProperty(this, RPC_ERROR, { value: true });
  }

  /** The detail of this type, such as `ErrorResourceInitFailed`, if the error has one. */
  detail<Read>(type: MessageType<Read>): Read | undefined {
    const found = this.details.find(({ typeUrl }) => typeUrl.endsWith(`/${type.name}`));
    return found && decode(type, found.value);
  }
}

/** The call got no answer, so what it achieved is not known. */
export class ConnectionError extends RpcError {
  constructor(message: string) {
    super(RpcCode.unavailable, message);
  }
}

export function isRpcError(error: unknown, code?: number): error is RpcError {
  if (typeof error !== "object" || error === null || !(RPC_ERROR in error)) return false;
  return code === undefined || (error as unknown as RpcError).code === code;
}

export function errorDetail<Init>(type: MessageType<unknown, Init>, detail: NoInfer<Init>): ErrorDetail {
  return { typeUrl: `type.googleapis.com/${type.name}`, value: encode(type, detail) };
}

export function toRpcError(error: unknown): RpcError {
  return isRpcError(error) ? error : new RpcError(RpcCode.unknown, messageOf(error), [], { cause: error });
}

/** Encodes or decodes an answer. The call has done its work by then, so a failure must not pass for a refusal. */
export function carryAnswer<T>(convert: () => T): T {
  try {
    return convert();
  } catch (cause) {
    throw new RpcError(RpcCode.dataLoss, `The call's answer cannot be used: ${messageOf(cause)}`, [], { cause });
  }
}

/** The answer to a call that older peers lack, or `undefined` from one of those. */
export async function unlessUnimplemented<Answer>(call: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await call;
  } catch (error) {
    if (isRpcError(error, RpcCode.unimplemented)) return undefined;
    throw error;
  }
}
