// Decides which changes start the next update.
import { existsSync, lstatSync } from "node:fs";
import { ancestors } from "@purlin/support";
import type { FileUse } from "./file-use.js";

/** An input that a command of the update writes anew each time would otherwise keep it going for ever. */
const MOST_RESTARTS = 3;

export interface FinishedUpdate {
  /** Milliseconds since 1970. */
  readonly endedAt: number;
  readonly use: FileUse;
}

export interface Verdict {
  /** The file that calls for an update. */
  readonly cause?: string;
  /** A file that would, had it not changed during each of the last updates. */
  readonly givenUpOn?: string;
}

/** By the disk's clock, since the news of a change can come late. A removal shows in the folder above. */
export function changedAt(path: string): number {
  const nearest = ancestors(path).find((each) => existsSync(each)) ?? path;
  return lstatSync(nearest, { throwIfNoEntry: false })?.ctimeMs ?? Date.now();
}

export class Trigger {
  /** How many updates in a row were started by a change during the one before. */
  #restarts = 0;

  judge(changed: readonly string[], { endedAt, use }: FinishedUpdate): Verdict {
    const later = changed.filter((path) => changedAt(path) > endedAt);
    // A save often goes through a temporary file, whose name would mean nothing.
    const afterwards = later.find((path) => existsSync(path)) ?? later[0];
    if (afterwards !== undefined) {
      this.#restarts = 0;
      return { cause: afterwards };
    }
    const input = changed.find((path) => use.isInput(path));
    if (input === undefined) return {};
    return this.#restarts++ < MOST_RESTARTS ? { cause: input } : { givenUpOn: input };
  }
}
