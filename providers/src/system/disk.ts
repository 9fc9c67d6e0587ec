import { resolve } from "node:path";
import type { Changes, Saved } from "@purlin/sdk-nodejs/provider/hosting";
import { Holdings } from "./holdings.js";
import { Origins } from "./origins.js";
import { Parents } from "./parents.js";
import type { PathInputs, PathOutputs } from "./paths.js";
import { StandingCommands } from "./standing-commands.js";
import type { Origin, Surroundings } from "./surroundings.js";

export interface Location {
  /** Absolute. */
  readonly place: string;
  readonly origin: Origin;
}

type Previous = Saved<PathInputs, PathOutputs>;

/** What one run knows of the disk. All instances of the provider share it. */
export class Disk {
  readonly origins: Origins;
  readonly holdings: Holdings;
  readonly parents: Parents;
  readonly commands: StandingCommands;

  constructor(surroundings: Surroundings) {
    this.origins = new Origins(surroundings);
    this.commands = new StandingCommands(this.origins, surroundings.savedCommands);
    this.holdings = new Holdings(this.origins, surroundings.saved);
    this.parents = new Parents(this.holdings, surroundings.saved);
  }

  locateNew(path: string): Location {
    const origin = this.holdings.originForNew(path);
    return { origin, place: resolve(origin.folder, path) };
  }

  locateSaved(saved: Previous): Location {
    const origin = this.origins.ofPath(saved);
    return { origin, place: resolve(origin.folder, saved.inputs.path) };
  }

  /** A resource stays where it is until its path is edited. */
  locateNext(path: string, previous: Previous): Location {
    return path === previous.inputs.path ? this.locateSaved(previous) : this.locateNew(path);
  }

  /** Another spelling of the same place is no move, and two things cannot be there at once. */
  diffPath(path: string, previous: Previous): Partial<Changes> {
    const stays = path === previous.inputs.path || this.locateNew(path).place === this.locateSaved(previous).place;
    return stays ? { replace: [], deleteBeforeReplace: true } : {};
  }
}
