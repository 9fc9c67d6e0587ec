// The commands that stay after this run. A renamed one is created first, and the old one's `delete` would undo that.
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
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

function undoingOf({ inputs, origin }: KnownCommand): unknown[] {
  const { delete: script, dir = ".", environment = {}, interpreter, stdin } = inputs;
  return [script, resolve(origin.folder, dir), environment, interpreter, stdin];
}

export class StandingCommands {
  readonly #declared = new Set<string>();
  readonly #standing = new Map<string, KnownCommand & { readonly isNew: boolean }>();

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
  heirOf(leaving: KnownCommand): KnownCommand | undefined {
    if (this.#declared.has(leaving.urn)) return undefined;
    return [...this.#standing.values()].find((other) => {
      const doesItsWork = other.isNew || other.inputs.create === leaving.inputs.create;
      return doesItsWork && isDeepStrictEqual(undoingOf(other), undoingOf(leaving));
    });
  }
}
