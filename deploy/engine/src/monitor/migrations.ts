import { StateMigrationRequest, StateMigrationResponse, type Callback } from "@purlin/protocol/messages";
import type { Urn } from "@purlin/protocol/urn";
import { UserError } from "../error-codes.js";
import type { Goal } from "../planner/goal.js";
import type { Run } from "../run/run.js";
import type { CallbackClient } from "./callbacks.js";

/** The state migrations of registrations. Those that a program gives a remote component wait for its provider's. */
export class Migrations {
  readonly #run: Run;
  readonly #callbacks: CallbackClient;
  readonly #waiting = new Map<Urn, readonly Callback[]>();

  constructor(run: Run, callbacks: CallbackClient) {
    this.#run = run;
    this.#callbacks = callbacks;
  }

  /** `construct` has the provider register the component. */
  async whileConstructing<Answer extends { readonly urn: string }>(
    urn: Urn,
    callbacks: readonly Callback[],
    construct: () => Promise<Answer>,
  ): Promise<Answer> {
    if (callbacks.length === 0) return construct();
    this.#waiting.set(urn, [...callbacks, ...(this.#waiting.get(urn) ?? [])]);
    const answer = await construct();
    if (!this.#waiting.delete(urn) || answer.urn === urn) return answer;
    throw new UserError(`The state migrations did not run, because the provider made the component as ${answer.urn}.`, {
      code: "engine/bad-migration",
    });
  }

  /** Gives nothing to wait for where there is none to run, as for most resources. */
  apply(goal: Goal, own: readonly Callback[]): Promise<void> | undefined {
    const callbacks = [...own, ...(this.#waiting.get(goal.state.urn) ?? [])];
    this.#waiting.delete(goal.state.urn);
    return callbacks.length > 0 ? this.#migrate(goal, callbacks) : undefined;
  }

  async #migrate(goal: Goal, callbacks: readonly Callback[]): Promise<void> {
    const { migrateState } = await import("../migrations/migrate.js");
    const bound = callbacks.map((each) => this.#callbacks.bind(each, StateMigrationRequest, StateMigrationResponse));
    await migrateState(this.#run, goal, bound);
  }
}
