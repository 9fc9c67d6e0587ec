import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "plugin/crashed": "A plugin ended or stopped answering during a call.",
  "system/bad-password-id": "The ID of a password to import names no variable.",
  "system/command-failed": "A command failed.",
  "system/edited": "A file was edited since Purlin last saw it.",
  "system/exists": "A file or folder that the resource did not make is in the way.",
  "system/newer-format": "A newer version of Purlin saved the resource.",
  "system/no-dir": "A command's folder does not exist.",
  "system/not-a-folder": "A file is where a folder must be.",
  "system/not-a-text-file": "The file is not text, or is too large.",
  "system/not-empty": "A folder holds what the resource did not put there.",
  "system/not-importable": "The resource cannot be imported.",
  "system/replaced": "The folder is not the one that the resource made.",
  "system/unclear-edit": "A command's create and delete changed together, with no update or trigger.",
  "terraform/bad-settings": "The provider refused its settings.",
  "terraform/bad-state": "A resource's saved Terraform state cannot be read.",
  "terraform/left-behind": "A resource's file is still in the folder that the program has left.",
  "terraform/newer-state": "A newer version of Purlin or of the provider saved the resource.",
  "terraform/no-parameter": "The bridge was used without a provider.",
  "terraform/no-schema": "The provider gave no schema.",
  "terraform/not-executable": "The provider's file is not executable.",
  "terraform/open-socket": "The provider listens where other users could call it.",
  "terraform/plan-changed": "The provider changed its plan during the update.",
  "terraform/protocol": "The provider speaks a protocol version that Purlin does not.",
  "terraform/provider-error": "The provider reported an error.",
  "terraform/unknown-member": "The provider has no such resource or data source.",
  "terraform/unwritable-asset": "An asset or archive cannot be made into a file for the provider.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
