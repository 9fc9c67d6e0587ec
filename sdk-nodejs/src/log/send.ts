import type { LogSeverity } from "@purlin/protocol/messages";
import { stateOf } from "../output/output.js";
import type { Resource } from "../resource/resource.js";
import type { Scope } from "../scope/scope.js";
import { Task } from "../scope/work.js";

interface Entry {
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

async function urnForLog(resource: Resource, task: Task): Promise<string> {
  task.waitFor("the resource that it is about", resource);
  const state = await stateOf(resource.urn);
  return state.known ? (state.value as string) : "";
}

/** Never rejects. Messages keep their order, except that one about a resource waits for that resource's URN. */
export function sendLog(scope: Scope, given: Entry, resource?: Resource): Promise<void> {
  // Programs in plain JavaScript pass anything.
  const entry = { ...given, message: String(given.message as unknown) };
  const engine = scope.engine();
  if (!engine) return Promise.resolve(print(entry));
  const deliver = async (urn: string): Promise<void> => {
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
    const urn = resource ? await urnForLog(resource, task) : "";
    await (scope.lastLog = scope.lastLog.then(() => deliver(urn)));
  });
}
