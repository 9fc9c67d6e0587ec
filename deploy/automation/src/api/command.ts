import { PULUMI_VERSION } from "@purlin/support";
import { unsupported } from "./errors.js";

export interface Version {
  readonly version: string;
  readonly major: number;
  readonly minor: number;
  readonly patch: number;
}

export interface PulumiCommandOptions {
  /** Refused. */
  version?: Version;
  /** Refused. */
  root?: string;
  skipVersionCheck?: boolean;
}

/** Stands for the engine in this process, so that code which looks for a Pulumi CLI first keeps working. */
export class PulumiCommand {
  readonly command: string = "purlin";

  private constructor() {}

  /** The version of Pulumi that the engine matches, as a `SemVer` of the `semver` package. */
  get version(): Version | null {
    const SemVer = require("semver/classes/semver") as typeof import("semver").SemVer;
    return new SemVer(PULUMI_VERSION);
  }

  static async get(opts?: PulumiCommandOptions): Promise<PulumiCommand> {
    if (opts?.version || opts?.root) throw unsupported("choosing a CLI", "The engine runs in this process.");
    return new PulumiCommand();
  }

  /** There is nothing to install. */
  static install(opts?: PulumiCommandOptions): Promise<PulumiCommand> {
    return PulumiCommand.get(opts);
  }
}
