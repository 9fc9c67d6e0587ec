import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "backend/not-set": "A CI job has no backend that outlives it.",
  "backend/not-a-service": "The option is for a service, and the backend is none.",
  "config/invalid": "A stack's file has a mistake.",
  "config/looks-secret": "A value that looks like a secret was to be saved as plain text.",
  "config/no-update": "The stack has no update to take config from.",
  "config/not-found": "The config has no such key.",
  "config/same-stack": "Config was to be copied to the stack that it is from.",
  "config/wrong-type": "A config value is not of its declared type.",
  "file/in-the-way": "The file holds work that writing to it would wipe.",
  "import/invalid": "What is to be imported is not described correctly.",
  "secrets/other-key": "A secret is under another key than the stack's.",
  "secrets/unreadable-output": "A secret output of another stack cannot be decrypted.",
  "stack/bad-import": "The state to import is not valid, or is of another stack.",
  "stack/bad-tag": "A tag's name or value is not valid.",
  "stack/cannot-migrate": "The stack cannot be moved as asked.",
  "stack/changed": "There are changes where none were expected.",
  "stack/config-exists": "The new name already has a stack file.",
  "stack/exists": "The stack already exists.",
  "stack/migrated": "This copy of the stack is not the live one.",
  "stack/no-such-tag": "The stack has no such tag.",
  "stack/no-version": "The history has no such version.",
  "stack/not-empty": "The stack still has resources.",
  "stack/not-selected": "No stack is selected.",
  "stack/other-project": "The stack belongs to another project.",
  "state/ambiguous": "Several entries have the URN.",
  "state/bad-name": "The resource cannot have that name.",
  "state/beyond-repair": "No repair can mend the state.",
  "state/damaged": "Something stored for the stack cannot be read.",
  "state/has-dependents": "Other resources depend on what would be removed.",
  "state/move-provider": "A provider cannot be moved by itself.",
  "state/name-taken": "The state already has a resource of that name.",
  "state/no-such-resource": "The state has no such resource.",
  "state/pending-operations": "An operation on the resource was interrupted.",
  "state/protected": "The resource is protected.",
  "state/same-stack": "Resources were to be moved to the stack that they are in.",
  "state/unsupported": "The state is of a version, or has a feature, that Purlin does not read.",
  "team/group-unchanged": "The member is not in the group, or only the identity provider can take them out.",
  "team/no-such-member": "The server has no such member.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
