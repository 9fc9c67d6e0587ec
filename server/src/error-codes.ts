import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error of this workspace, with what it means. Answers to requests are `Refusal`s instead. */
export const ERROR_CODES = {
  "server/backup": "A backup cannot be made or restored.",
  "server/database": "The database cannot be opened.",
  "server/exposed": "The server would be reachable from other machines without TLS.",
  "server/invalid": "A setting of the server is not valid.",
  "server/listen": "The server cannot listen on its address.",
  "server/master-key": "The master key is missing, or is not the one that the database uses.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
