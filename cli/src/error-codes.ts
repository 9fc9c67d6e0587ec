import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "cli/bad-arguments": "The command has too many or too few arguments.",
  "cli/bad-cwd": "The working folder does not exist.",
  "cli/bad-flag-value": "A flag has a value that it does not take.",
  "cli/cancelled": "A signal stopped the command.",
  "cli/conflicting-flags": "Two flags cannot be used together.",
  "cli/declined": "The answer to a question was no.",
  "cli/missing-flag-value": "A flag has no value.",
  "cli/missing-server": "The server's package is not installed, or is of another version.",
  "cli/no-input": "Standard input was empty.",
  "cli/not-interactive": "There is a question, and no terminal to ask it on.",
  "cli/stale-sdk": "An added SDK is missing, or is not what its source and flags give.",
  "cli/unknown-command": "There is no such command.",
  "cli/unknown-flag": "The command has no such flag.",
  "cli/unknown-shell": "There is no completion for the shell.",
  "cli/unsupported-command": "Pulumi has the command, and Purlin does not.",
  "cli/unsupported-flag": "Pulumi has the flag, and Purlin does not.",
  "cli/usage": "The command was not told what to act on.",
  "config/invalid": "A stack's file has a mistake.",
  "engine/not-approved": "The update would delete or replace more than its preview showed.",
  "operation/failed": "The operation failed, and its errors have been shown.",
  "package/stale": "The generated files differ from what the schema gives.",
  "stack/exists": "The stack already exists.",
  "stack/no-such-output": "The stack has no such output.",
  "stack/not-selected": "No stack is selected.",
  "watch/failed": "The files cannot be watched.",
  "watch/no-path": "There is nothing at the path to watch.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
