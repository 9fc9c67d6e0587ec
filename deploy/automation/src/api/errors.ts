import { errorCode, isUserError } from "@purlin/support";

export interface CommandResult {
  readonly stdout: string;
  readonly stderr: string;
  readonly code: number;
}

/** An operation failed. What it printed is in `commandResult`. */
export class CommandError extends Error {
  override name = "CommandError";
  readonly commandResult: CommandResult;

  /** @internal */
  constructor(message: string, output?: Omit<CommandResult, "code">, options?: ErrorOptions) {
    super(message, options);
    this.commandResult = {
      stdout: output?.stdout ?? "",
      stderr: `${output?.stderr ?? ""}error: ${message}\n`,
      code: 1,
    };
  }
}

/** Another update holds the stack's lock. */
export class ConcurrentUpdateError extends CommandError {
  override name = "ConcurrentUpdateError";
}

export class StackNotFoundError extends CommandError {
  override name = "StackNotFoundError";
}

export class StackAlreadyExistsError extends CommandError {
  override name = "StackAlreadyExistsError";
}

const ERROR_CLASSES: Readonly<Record<string, typeof CommandError>> = {
  "stack/locked": ConcurrentUpdateError,
  "stack/overtaken": ConcurrentUpdateError,
  "stack/not-found": StackNotFoundError,
  "stack/exists": StackAlreadyExistsError,
};

/** @internal */
export function toApiError(error: unknown, output?: Omit<CommandResult, "code">): unknown {
  if (!isUserError(error)) return error;
  const ErrorClass = ERROR_CLASSES[errorCode(error) ?? ""] ?? CommandError;
  return new ErrorClass(error.message, output, { cause: error });
}

/** @internal */
export function unsupported(what: string, why: string): CommandError {
  return new CommandError(`Purlin does not support ${what}. ${why}`);
}
