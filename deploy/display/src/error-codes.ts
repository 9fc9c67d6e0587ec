import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "events/log-failed": "The event log cannot be written.",
  "report/unknown-format": "The report's format cannot be told from its name.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
