import type { Pin } from "./pin.js";
import type { Installed } from "./store.js";

/** Where the releases of one provider come from: a mirror folder or a registry. */
export interface Origin {
  /** Those that run on this machine. */
  versions(): Promise<string[]>;
  /** Puts a release in the store, after checking it against the pin. */
  install(pin: Pin): Promise<Installed>;
  /** The checksums of a release for every platform, so that one pin serves a whole team. */
  hashes(version: string): Promise<string[]>;
}
