import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "codegen/go-property-name": "Go's runtime cannot send a property of that name.",
  "codegen/limit": "The schema is past a limit of the generator.",
  "codegen/no-version": "A parameterized package has no version.",
  "codegen/unknown-member": "No one member of the package has that name.",
  "codegen/unknown-option": "The schema gives a language an option, or a value of one, that is not built.",
  "codegen/unknown-module": "The schema has no such module, resource or function.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
