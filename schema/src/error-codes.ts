import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "schema/invalid": "The schema has mistakes, each with a code of its own.",
  "schema/limit": "The schema is past a limit of size or nesting.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
