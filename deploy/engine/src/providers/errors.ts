import { isPluginCrash } from "@purlin/plugins";
import { ConfigureErrorMissingKeys, ErrorCause, InputPropertiesError } from "@purlin/protocol/messages";
import type { CheckFailure } from "@purlin/protocol/messages";
import { isRpcError, RpcCode, type RpcError } from "@purlin/protocol/rpc";
import { isUserError, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";

/** A provider's call failed, and nobody can tell whether it did its work. */
export class UnknownOutcome extends UserError {
  constructor(problem: string, cause?: unknown) {
    super(problem, { code: "provider/unknown-outcome", cause });
  }
}

/** Words an error from a provider for the user, with the details that it carries. */
export function providerError(error: unknown): UserError {
  const lost = isRpcError(error, RpcCode.unavailable) || isRpcError(error, RpcCode.cancelled);
  if (lost || isPluginCrash(error)) return new UnknownOutcome(messageOf(error), error);
  if (isUserError(error)) return error;
  if (!isRpcError(error)) return new UserError(messageOf(error), { code: "provider/failed", cause: error });

  const cause = error.detail(ErrorCause)?.message;
  const lines = [cause && !error.message.includes(cause) ? `${error.message}: ${cause}` : error.message];
  for (const { propertyPath, reason } of error.detail(InputPropertiesError)?.errors ?? []) {
    lines.push(`  ${propertyPath}: ${reason}`);
  }
  for (const { name, description } of error.detail(ConfigureErrorMissingKeys)?.missingKeys ?? []) {
    lines.push(`  ${name} is not set (${description}). Run \`purlin config set ${name} VALUE\`.`);
  }
  return new UserError(lines.join("\n"), { code: "provider/failed", cause: error });
}

/** What gRPC and Pulumi's SDKs say when a provider's method has returned, and its result cannot be sent. */
const UNSENT_RESULT = /message (with a size )?larger than|Unexpected (struct )?type\b/;

/** The gRPC libraries of Go, Node, Python and Java say these under `INTERNAL`, which is also a provider's to use. */
const LIBRARY_FAULTS: readonly RegExp[] = [
  /^grpc: error while (marshaling|compressing)/,
  /^Error (serializing response|writing message)|^Internal server error$/,
  /^Failed to serialize response/,
  /^Failed to frame message|^Completed without a response/,
];

function hasLostItsResult({ code, message }: RpcError): boolean {
  if (code === RpcCode.dataLoss || UNSENT_RESULT.test(message)) return true;
  return code === RpcCode.internal && LIBRARY_FAULTS.some((fault) => fault.test(message));
}

/** For a create or update. Only a provider's own refusal shows that nothing has changed. */
export function changeError(error: unknown, askedToCancel: boolean): UserError {
  if (!isRpcError(error)) return providerError(error);
  if (error.code === RpcCode.cancelled && askedToCancel) {
    return new UserError(`The provider gave up: ${error.message}`, { code: "provider/failed", cause: error });
  }
  return hasLostItsResult(error) ? new UnknownOutcome(error.message, error) : providerError(error);
}

export function listFailures(failures: readonly CheckFailure[]): string {
  return failures.map(({ property, reason }) => (property ? `  ${property}: ${reason}` : `  ${reason}`)).join("\n");
}
