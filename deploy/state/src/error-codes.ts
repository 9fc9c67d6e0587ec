import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "backend/credentials": "The saved login, or a cloud client's credentials, cannot be read.",
  "backend/forbidden": "The service does not let the caller do that.",
  "backend/invalid": "A variable that sets up the backend has a bad value.",
  "backend/invalid-url": "The backend's URL is not valid.",
  "backend/missing-client": "The backend or key service needs a client that is not installed.",
  "backend/not-found": "The backend's folder does not exist.",
  "backend/not-logged-in": "The service has been given no token, or one that it does not accept.",
  "backend/refused": "The backend refused a request.",
  "backend/too-large": "The state is larger than the backend can hold.",
  "backend/unavailable": "The backend did not answer.",
  "backend/unsupported": "The backend lacks what the command needs, or asks for what Purlin lacks.",
  "secrets/damaged": "What names the stack's key is damaged.",
  "secrets/key-service": "The key service could not be used.",
  "secrets/no-passphrase": "The stack's passphrase is not set.",
  "secrets/undecryptable": "A secret cannot be decrypted.",
  "secrets/unsupported": "The secrets provider is not one that Purlin has.",
  "secrets/wrong-passphrase": "The passphrase does not open the stack's key.",
  "stack/cancelled": "Another command cancelled the run.",
  "stack/exists": "The stack already exists.",
  "stack/invalid-name": "The stack's name is not valid.",
  "stack/locked": "Another run holds the stack's lock.",
  "stack/no-version": "The history has no such version.",
  "stack/not-found": "There is no such stack.",
  "stack/overtaken": "Another run changed the stack before this one could take it.",
  "state/conflict": "Another process wrote the state meanwhile.",
  "state/damaged": "Something stored for the stack cannot be read.",
  "state/integrity": "The state would contradict itself, so it was not saved.",
  "state/journal-damaged": "The journal of an unfinished update cannot be read.",
  "state/lock-lost": "The run no longer holds the stack's lock.",
  "state/too-large": "A value, the state or a journal is too large to save.",
  "state/unsaved": "A step could not be recorded.",
  "state/unsupported": "The state is of a version, or has a feature, that Purlin does not read.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
