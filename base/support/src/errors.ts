export interface SourceLocation {
  readonly file: string;
  /** Counted from 1. */
  readonly line?: number;
  /** Counted from 1. */
  readonly column?: number;
}

export interface UserErrorDetails<Code extends string = string> {
  /** A stable name for the kind of mistake, such as `stack/not-found`. */
  readonly code: Code;
  readonly at?: SourceLocation;
  /** What to try, as a full sentence. */
  readonly fix?: string;
  readonly cause?: unknown;
}

const USER_ERROR = Symbol.for("purlin.UserError");

/** A mistake in what the user gave us, or a fault outside our code. It is shown without a stack trace. */
class UserError extends Error {
  /** What is wrong, without the location and the fix that `message` adds. */
  readonly problem: string;
  readonly code: string;
  readonly at: SourceLocation | undefined;
  readonly fix: string | undefined;

  constructor(problem: string, { code, at, fix, cause }: UserErrorDetails) {
    const located = at ? `${formatLocation(at)}: ${problem}` : problem;
    super(fix ? `${located}\n${fix}` : located, cause === undefined ? undefined : { cause });
    this.problem = problem;
    this.code = code;
    this.at = at;
    this.fix = fix;
    Object.defineProperty(this, USER_ERROR, { value: true });
  }
}

export type { UserError };

export type UserErrorClass<Code extends string> = new (problem: string, details: UserErrorDetails<Code>) => UserError;

/** The class as a workspace's `error-codes.ts` exports it: it takes only the codes of that catalogue. */
export function userErrorClass<Code extends string>(): UserErrorClass<Code> {
  return UserError;
}

/** For shared code that reports a mistake under a code from its caller's catalogue. */
export const CallersError: UserErrorClass<string> = UserError;

/** The same kind of mistake, in words that say more. */
export function reword(
  cause: UserError,
  problem: string,
  details: Pick<UserErrorDetails, "at" | "fix"> = {},
): UserError {
  return new UserError(problem, { ...details, code: cause.code, cause });
}

/** Recognises errors from another copy of the package too. */
export function isUserError(error: unknown): error is UserError {
  return typeof error === "object" && error !== null && USER_ERROR in error;
}

export function formatLocation({ file, line, column }: SourceLocation): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

export function messageOf(error: unknown): string {
  const hasMessage = typeof error === "object" && error !== null && "message" in error;
  return String(hasMessage ? error.message : error);
}

/** The `code` of a system error, such as `ENOENT`, or of a `UserError`. */
export function errorCode(error: unknown): string | undefined {
  const hasCode = typeof error === "object" && error !== null && "code" in error;
  return hasCode && typeof error.code === "string" ? error.code : undefined;
}
