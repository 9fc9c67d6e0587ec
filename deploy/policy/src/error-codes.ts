import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "policy/config-count": "The policy packs and their config files do not pair up.",
  "policy/failed": "A policy pack cannot be loaded or evaluated.",
  "policy/invalid-config": "A policy pack's config has a mistake.",
  "policy/invalid-manifest": "A policy pack's manifest has a mistake.",
  "policy/no-opa": "A Rego pack needs opa, which is not installed.",
  "policy/not-found": "A policy pack or its config does not exist.",
  "policy/required": "A pack that the service requires could not be installed.",
  "policy/unknown-runtime": "There is no plugin for the policy pack's runtime.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
