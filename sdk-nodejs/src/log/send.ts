import type { LogSeverity } from "@purlin/protocol/messages";
import { notePrinted } from "../scope/held-output.js";
import type { Scope } from "../scope/scope.js";
import { secrecyUnderWay } from "../scope/secrecy.js";
import { Task } from "../scope/work.js";

export interface Entry {
  readonly severity: LogSeverity;
  readonly message: string;
  readonly streamId?: number;
  readonly ephemeral?: boolean;
}

function print({ severity, message }: Entry): void {
  if (severity === "debug") return;
  const write = severity === "info" ? console.log : console.error;
  write(`${severity}: ${message}`);
}

/** Never rejects. Messages keep their order, except that one with a subject waits for that URN. */
export function sendLog(scope: Scope, given: Entry, subject?: (task: Task) => Promise<string>): Promise<void> {
  // Programs in plain JavaScript pass anything.
  const entry = { ...given, message: String(given.message as unknown) };
  const engine = scope.engine();
  if (!engine) return Promise.resolve(print(entry));
  notePrinted(entry.message);
  const deliver = async (urn: string): Promise<void> => {
    await secrecyUnderWay(scope);
    scope.work.callsInFlight++;
    try {
      await (await engine).log({ ...entry, urn });
    } catch {
      print(entry);
    } finally {
      scope.work.callsInFlight--;
    }
  };
  return scope.work.during(new Task("a log message"), async (task) => {
    const urn = subject ? await subject(task) : "";
    await (scope.lastLog = scope.lastLog.then(() => deliver(urn)));
  });
}
