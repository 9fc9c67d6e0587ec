// Boots a stack's program and derives its key while the stacks before it work, so that it starts the moment they end.
import { prepareProgram, type PreparedProgram } from "../operations/index.js";
import type { Edges } from "./edges.js";
import type { Member } from "./group.js";

async function deriveKey({ session }: Member): Promise<void> {
  const { secretsProvider } = await session.read();
  if (secretsProvider) await session.workspace.keyring.open(secretsProvider).unlock({ mayAsk: false });
}

export class WarmUp {
  readonly #prepared = new Map<Member, PreparedProgram>();
  readonly #waiting: Set<Member>;
  /** Those that have yet to come to their first change, when the processor is free for others. */
  readonly #starting: Set<Member>;

  constructor(
    members: readonly Member[],
    private readonly waitsFor: Edges<Member>,
    private readonly limit: number,
  ) {
    this.#waiting = new Set(members);
    this.#starting = new Set(members);
  }

  /** The stack has come to a change, or has ended. */
  noteUnderWay(member: Member): void {
    if (!this.#starting.delete(member)) return;
    this.#waiting.delete(member);
    for (const next of this.#waiting) {
      if (this.#prepared.size >= this.limit) return;
      if (this.waitsFor.from(next).some((earlier) => this.#starting.has(earlier))) continue;
      this.#waiting.delete(next);
      this.#prepared.set(next, prepareProgram(next.session));
      // The stack's own run reports a key that cannot be had.
      deriveKey(next).catch(() => {});
    }
  }

  /** Runs `work` with the stack's program, if that has been booted. */
  async use<Result>(member: Member, work: (prepared?: PreparedProgram) => Promise<Result>): Promise<Result> {
    const prepared = this.#prepared.get(member);
    this.#prepared.delete(member);
    this.#waiting.delete(member);
    try {
      return await work(prepared);
    } finally {
      await prepared?.discard();
    }
  }
}
