// The commands that stay after this run. A renamed one is created first, and the old one's `delete` would undo that.
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Origins } from "./origins.js";
import type { Origin } from "./surroundings.js";

export interface CommandInputs {
  create?: string;
  update?: string;
  delete?: string;
  dir?: string;
  environment?: Record<string, string>;
  interpreter?: string[];
  stdin?: string;
  triggers?: unknown[];
}

export interface KnownCommand {
  readonly urn: string;
  readonly name: string;
  readonly inputs: CommandInputs;
  readonly origin: Origin;
}

export type SavedCommand = Omit<KnownCommand, "origin"> & { readonly origin: Origin | undefined };

function undoingOf({ inputs, origin }: KnownCommand): unknown[] {
  const { delete: script, dir = ".", environment = {}, interpreter, stdin } = inputs;
  return [script, resolve(origin.folder, dir), environment, interpreter, stdin];
}

export class StandingCommands {
  readonly #declared = new Set<string>();
  readonly #standing = new Map<string, KnownCommand & { readonly isNew: boolean }>();

  /** Those of the state that this run has not deleted. A run with targets says nothing of the ones that it leaves out. */
  readonly #saved: Map<string, SavedCommand>;
  readonly #origins: Origins;

  constructor(origins: Origins, saved: readonly SavedCommand[] = []) {
    this.#origins = origins;
    this.#saved = new Map(saved.map((command) => [command.urn, command]));
  }

  declare(urn: string): void {
    this.#declared.add(urn);
  }

  noteCreated(command: KnownCommand): void {
    this.#standing.set(command.urn, { ...command, isNew: true });
  }

  /** The run that created it may have stopped before its deletes. */
  noteKept(command: KnownCommand): void {
    // A refresh compares commands too, and says nothing of what the program has.
    if (this.#declared.has(command.urn)) this.#standing.set(command.urn, { ...command, isNew: false });
  }

  /** The command that takes over from one that the program has dropped, and will run the same `delete` in its turn. */
  release(leaving: KnownCommand): KnownCommand | undefined {
    if (this.#declared.has(leaving.urn)) return undefined;
    this.#saved.delete(leaving.urn);
    return [...this.#standing.values(), ...this.#unseenTwinsOf(leaving)].find((other) => {
      const doesItsWork = other.isNew || other.inputs.create === leaving.inputs.create;
      return doesItsWork && isDeepStrictEqual(undoingOf(other), undoingOf(leaving));
    });
  }

  #unseenTwinsOf({ inputs }: KnownCommand): (KnownCommand & { readonly isNew: boolean })[] {
    const isTwin = (other: SavedCommand): boolean =>
      !this.#declared.has(other.urn) && isDeepStrictEqual(other.inputs, inputs);
    return [...this.#saved.values()].filter(isTwin).flatMap((twin) => {
      const origin = this.#origins.ofUndoing(twin.origin);
      return origin ? [{ ...twin, origin, isNew: false }] : [];
    });
  }
}
