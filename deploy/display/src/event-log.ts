import { closeSync, constants, fchmodSync, fstatSync, ftruncateSync, openSync, writeFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { messageOf } from "@purlin/support";
import { overUserFile, type OutputKind, type UserFolder } from "@purlin/support/files";
import { UserError } from "./error-codes.js";
import type { EngineEvent } from "./pulumi-events.js";

/** Where `--event-log` sends events. A log that fails does not stop the run: `close` reports it. */
export interface EventLog {
  write(event: EngineEvent): void;
  close(): Promise<void>;
}

const OWNER_ONLY = 0o600;
const TCP = "tcp://";
const EVENT_LOG: OutputKind = { isEarlierOutput: (start) => /^\{"sequence":\d+,"timestamp":/.test(start) };

function logFailure(target: string, cause: unknown): UserError {
  return new UserError(`The event log ${target} cannot be written: ${messageOf(cause)}`, {
    code: "events/log-failed",
    fix: "Check the value of --event-log.",
    cause,
  });
}

/** Written in place, since its readers follow the file as it grows. */
function openFileLog(file: string): EventLog {
  let descriptor: number;
  let failure: unknown;
  try {
    descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT, OWNER_ONLY);
    // It holds secrets under --show-secrets, and may have been there before. A device or pipe keeps its mode.
    if (fstatSync(descriptor).isFile()) {
      fchmodSync(descriptor, OWNER_ONLY);
      ftruncateSync(descriptor);
    }
  } catch (error) {
    throw logFailure(file, error);
  }
  return {
    write(event) {
      try {
        if (failure === undefined) writeFileSync(descriptor, `${JSON.stringify(event)}\n`);
      } catch (error) {
        failure = error;
      }
    },
    close() {
      closeSync(descriptor);
      return failure === undefined ? Promise.resolve() : Promise.reject(logFailure(file, failure));
    },
  };
}

async function openStreamLog(target: string): Promise<EventLog> {
  // Every command loads this file, and few need the protocol.
  const { Events } = await import("@purlin/protocol/messages");
  const { connect } = await import("@purlin/protocol/rpc");
  const connection = connect(Events, target.slice(TCP.length));
  const requests = new PassThrough({ objectMode: true });
  const sending = connection.streamEvents(requests);
  sending.catch(() => {});
  return {
    write: (event) => void requests.write({ event: JSON.stringify(event) }),
    async close() {
      requests.end();
      try {
        await sending;
      } catch (error) {
        throw logFailure(target, error);
      } finally {
        connection.close();
      }
    },
  };
}

/** `target` is a file of JSON lines, or `tcp://HOST:PORT` for the `Events` service of Pulumi's Automation API. */
export async function openEventLog(target: string, folder: UserFolder): Promise<EventLog> {
  return target.startsWith(TCP) ? openStreamLog(target) : overUserFile(folder, target, EVENT_LOG, openFileLog);
}
