import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "secrets/damaged": "What names the stack's key is damaged.",
  "value/bad-path": "A property path is not valid.",
  "value/malformed": "A property value is malformed.",
  "value/newer-settings": "The settings that are saved with a resource have a newer format.",
  "value/too-deep": "A property value is nested too deeply.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
