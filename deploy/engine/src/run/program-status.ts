import type { Urn } from "@purlin/protocol/urn";
import type { UserError } from "../error-codes.js";

/** How far the program has come, and how much of it is known to have run. */
export class ProgramStatus {
  /** In a preview: a callback that may declare resources waits for a value that only the update will know. */
  postponedAnApply = false;
  #phase: "running" | "ended" | "sealed" = "running";
  #doubt: UserError | undefined;
  #skippedAnApply = false;
  /** By stack reference. An `undefined` member stands for all of its outputs. */
  readonly #readOutputs = new Map<Urn, Set<string | undefined>>();
  #lastWord: (() => Promise<void>) | undefined;

  /** A registration is now late. */
  get hasEnded(): boolean {
    return this.#phase !== "running";
  }

  /** Its registrations are all done, so the deletes can be chosen. */
  get isSealed(): boolean {
    return this.#phase === "sealed";
  }

  /** Why the program's host cannot vouch that it ran the whole, current program. */
  get doubt(): UserError | undefined {
    return this.#doubt;
  }

  get skippedAnApply(): boolean {
    return this.#skippedAnApply;
  }

  end(): void {
    this.#phase = "ended";
  }

  seal(): void {
    this.#phase = "sealed";
  }

  /** Resolves when the program's host has had its chance to raise a doubt. */
  async lastWord(): Promise<void> {
    await this.#lastWord?.();
  }

  expectLastWord(wait: () => Promise<void>): void {
    this.#lastWord = wait;
  }

  noteDoubt(reason: UserError): void {
    this.#doubt ??= reason;
  }

  noteReadOutput(reference: Urn, name: string | undefined): void {
    this.#readOutputs.set(reference, (this.#readOutputs.get(reference) ?? new Set<string | undefined>()).add(name));
  }

  /** Nothing, if the program has taken them all, or its SDK does not say. */
  outputsReadFrom(reference: Urn): string[] | undefined {
    const names = this.#readOutputs.get(reference);
    if (!names || names.has(undefined)) return undefined;
    return [...names].filter((name) => name !== undefined).sort();
  }

  noteSkippedApply(): void {
    this.#skippedAnApply = true;
  }
}
