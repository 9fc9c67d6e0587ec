// The lock that an operation holds, under the name of its command.
import type { LockedStack } from "@purlin/state";
import type { StackSession } from "../workspace/index.js";
import type { OperationOptions } from "./options.js";

const COMMAND_NAMES = { update: "up", refresh: "refresh", destroy: "destroy", import: "import" } as const;

export function withOperationLock<Result>(
  session: StackSession,
  { kind, lockTimeoutMs, signal }: OperationOptions,
  work: (locked: LockedStack) => Promise<Result>,
): Promise<Result> {
  return session.withLock({ operation: COMMAND_NAMES[kind], timeoutMs: lockTimeoutMs, signal }, work);
}
