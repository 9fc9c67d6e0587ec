import type { GeneratePackageRequest, LinkRequest } from "@purlin/protocol/messages";
import type { Environment } from "@purlin/support/processes";
import type { Command, ProgramSpec } from "../types.js";

type RuntimeOptions = Readonly<Record<string, unknown>>;

/** What the service needs from `packaging`, which stands above the language host. */
export interface PackageTools {
  providerCommand(folder: string, options: RuntimeOptions): Command;
  packCommand(folder: string, options: RuntimeOptions): Command;
  generateSdk(
    request: GeneratePackageRequest,
    place: { dir: string; env: Environment; log: (line: string) => void },
  ): Promise<void>;
  /** Resolves with a text that tells the user how to import them. */
  linkSdks(request: LinkRequest, program: ProgramSpec): Promise<string>;
}
