import { checkIntegrity, repair, type IntegrityProblem, type Repair } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { StackSession } from "../workspace/index.js";
import { replacementRecord } from "./record.js";

export interface RepairOptions {
  readonly lockTimeoutMs?: number;
  /** Called before saving. It throws to leave the state as it is. */
  readonly confirm: (repair: Repair) => Promise<void>;
}

function beyondRepair(problems: readonly IntegrityProblem[]): UserError {
  const lines = problems.map(({ message }) => `\n  ${message}`).join("");
  return new UserError(`The state was left as it is, because no repair can mend this:${lines}`, {
    code: "state/beyond-repair",
    fix: "Use `purlin stack restore`, or edit the output of `purlin stack export` and import it.",
  });
}

/** Needs no key. Resolves with the address of a backup, or with nothing if the state is valid already. */
export function repairState(session: StackSession, options: RepairOptions): Promise<string | undefined> {
  return session.withLock({ operation: "state repair", timeoutMs: options.lockTimeoutMs }, async (locked) => {
    const snapshot = locked.state.sealed();
    if (checkIntegrity(snapshot).length === 0) return undefined;
    const mended = repair(snapshot);
    if (mended.remaining.length > 0) throw beyondRepair(mended.remaining);
    await options.confirm(mended);
    return locked.save(mended.snapshot, { record: await replacementRecord(session, "Repaired the state") });
  });
}
