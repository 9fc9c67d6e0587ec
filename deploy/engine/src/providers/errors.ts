import { isPluginCrash } from "@purlin/plugins";
import { ConfigureErrorMissingKeys, ErrorCause, InputPropertiesError } from "@purlin/protocol/messages";
import type { CheckFailure } from "@purlin/protocol/messages";
import { isRpcError, RpcCode } from "@purlin/protocol/rpc";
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

/** For a create or update. Only a provider's own refusal shows that nothing has changed. */
export function changeError(error: unknown, askedToCancel: boolean): UserError {
  if (!isRpcError(error)) return providerError(error);
  if (error.code === RpcCode.cancelled && askedToCancel) {
    return new UserError(`The provider gave up: ${error.message}`, { code: "provider/failed", cause: error });
  }
  const hasNoResult = error.code === RpcCode.internal || UNSENT_RESULT.test(error.message);
  return hasNoResult ? new UnknownOutcome(error.message, error) : providerError(error);
}

export function listFailures(failures: readonly CheckFailure[]): string {
  return failures.map(({ property, reason }) => (property ? `  ${property}: ${reason}` : `  ${reason}`)).join("\n");
}
