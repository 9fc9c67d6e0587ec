import type { ProviderSite } from "../dynamic/site.js";
import type { StoredFile } from "../loader/source-tree.js";
import type { StaleOutput } from "../loader/stale-output.js";
import type { StackIdentity } from "../types.js";

export const CHANNEL_FD = 3;

/** The exit code of a program whose error has been logged. Pulumi's hosts know it too. */
export const ALREADY_REPORTED = 32;

/** Where a CLI meets the project's own copy of Purlin. The name changes when the two could no longer work together. */
export const HOST_EXPORT = "host-v1";

export interface Sdk {
  readonly kind: "purlin" | "published";
  readonly root: string;
}

/** What a process needs to get ready for a program. */
export interface ProgramSetup {
  readonly projectDir: string;
  readonly programDir: string;
  /** Absent in a process that only runs providers serialized by the published SDK. */
  readonly entry?: string;
  readonly sdk: Sdk;
  readonly transform: boolean;
  readonly tsconfig?: string;
  readonly stored?: readonly (readonly [string, StoredFile])[];
  /** Between the boot and the run. */
  readonly filesMayChange?: boolean;
}

export interface RunRequest extends StackIdentity {
  readonly monitorAddress: string;
  readonly engineAddress: string;
  readonly dryRun: boolean;
  readonly parallel: number;
  /** The run is against the saved state, to find dynamic providers. */
  readonly isReplay?: boolean;
}

export interface ProgramEnd {
  readonly succeeded: boolean;
  /** The process stays up for its dynamic providers until the host ends it. */
  readonly isServing: boolean;
}

export interface ProgramCalls extends ProviderSite {
  boot(setup: ProgramSetup): void;
  run(request: RunRequest): void;
}

export interface HostCalls {
  passedTypeCheck(nothing: undefined): Promise<boolean>;
  ranStaleOutput(stale: StaleOutput): void;
  /** A process that ends without this call has failed, whatever its exit code. */
  finish(end: ProgramEnd): void;
}
