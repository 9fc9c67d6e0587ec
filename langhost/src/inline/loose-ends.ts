// A program in a process of its own has ended when the process has nothing left to do. An inline program shares its
// process, so the timers, requests and promises that it starts are counted instead.
import { collectGarbage } from "@purlin/sdk-nodejs/host";
import { BackgroundWork, unwatched, type Patience } from "@purlin/support/background-work";
import { UserError } from "../error-codes.js";
import { withUnmaskedPrinting } from "./printing.js";

const PATIENCE: Patience = { finiteMs: 60_000, openEndedMs: 5000 };

/** Makes calls through the client, which are the engine's work, not count as the program's. */
export function outsideProgram<Client extends object>(client: Client): Client {
  const calls = Object.entries(client as Record<string, (request: unknown) => unknown>).map(([name, call]) => {
    return [name, (request: unknown) => withUnmaskedPrinting(() => unwatched(() => call(request)))];
  });
  return Object.fromEntries(calls) as Client;
}

export class LooseEnds {
  private readonly work: BackgroundWork;

  constructor(patience: Patience = PATIENCE) {
    this.work = new BackgroundWork({ ...patience, collectGarbage });
  }

  watch<T>(program: () => T): T {
    return this.work.watch(program);
  }

  stop(): void {
    this.work.stop();
  }

  /** Resolves when they have ended or `isOver` holds. If they outlast the wait, it resolves with an error. */
  async wait(isOver: () => boolean): Promise<UserError | undefined> {
    const left = await this.work.wait(isOver);
    if (!left) return undefined;
    return new UserError(`The inline program has returned, but left ${left} behind, which may yet declare resources.`, {
      code: "program/still-running",
      fix: "Await all that the program starts. Start what should outlive it, such as a pool, outside the program.",
    });
  }
}
