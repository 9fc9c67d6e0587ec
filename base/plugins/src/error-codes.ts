import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "plugin/attach-failed": "A provider that was started by hand does not answer.",
  "plugin/bad-archive": "A plugin's archive cannot be unpacked, or holds no plugin.",
  "plugin/bad-checksum": "A plugin does not match its checksum, or the checksum is not valid.",
  "plugin/bad-debug-port": "PULUMI_DEBUG_PROVIDERS has no valid port.",
  "plugin/bad-name": "A plugin's name is not valid.",
  "plugin/bad-override": "The overrides of download addresses are not valid.",
  "plugin/bad-port": "A plugin did not print where it listens.",
  "plugin/bad-timeout": "The time limit for starting a plugin is not a number.",
  "plugin/bad-url": "A plugin cannot be downloaded from such an address.",
  "plugin/bad-version": "A plugin's version is not valid.",
  "plugin/crashed": "A plugin ended or stopped answering during a call.",
  "plugin/download-failed": "A plugin could not be downloaded.",
  "plugin/empty-folder": "The folder holds no plugin.",
  "plugin/install-failed": "A plugin or its dependencies could not be installed.",
  "plugin/missing": "A plugin is not installed.",
  "plugin/no-such-file": "There is nothing at the plugin's path.",
  "plugin/start-failed": "A plugin ended before it was ready.",
  "plugin/start-timeout": "A plugin did not start in time.",
  "terraform/bad-archive": "A provider's archive cannot be unpacked.",
  "terraform/bad-checksum": "A provider does not match its checksum.",
  "terraform/bad-lock-file": "The lock file of providers cannot be read.",
  "terraform/bad-mirror": "The mirror is not a folder.",
  "terraform/bad-pin": "A package does not say which provider it is for.",
  "terraform/bad-signature": "A provider's signature cannot be verified.",
  "terraform/bad-source": "A provider's source is not valid.",
  "terraform/bad-version": "A version or a constraint is not valid.",
  "terraform/newer-pin": "A newer version of Purlin added the provider.",
  "terraform/no-such-version": "No release fits the constraint.",
  "terraform/not-a-provider": "The file is not a Terraform provider.",
  "terraform/not-found": "The provider cannot be found.",
  "terraform/registry": "The registry cannot be used.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
