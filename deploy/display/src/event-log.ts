import { closeSync, fchmodSync, fstatSync, openSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { PassThrough } from "node:stream";
import { Events } from "@purlin/protocol/messages";
import { connect } from "@purlin/protocol/rpc";
import { messageOf } from "@purlin/support";
import { UserError } from "./error-codes.js";
import type { EngineEvent } from "./pulumi-events.js";

/** Where `--event-log` sends events. A log that fails does not stop the run: `close` reports it. */
export interface EventLog {
  write(event: EngineEvent): void;
  close(): Promise<void>;
}

const OWNER_ONLY = 0o600;
const TCP = "tcp://";

function logFailure(target: string, cause: unknown): UserError {
  return new UserError(`The event log ${target} cannot be written: ${messageOf(cause)}`, {
    code: "events/log-failed",
    fix: "Check the value of --event-log.",
    cause,
  });
}

function openFileLog(file: string): EventLog {
  let descriptor: number;
  let failure: unknown;
  try {
    descriptor = openSync(file, "w", OWNER_ONLY);
    // It holds secrets under --show-secrets, and may have been there before. A device or pipe keeps its mode.
    if (fstatSync(descriptor).isFile()) fchmodSync(descriptor, OWNER_ONLY);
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

function openStreamLog(target: string): EventLog {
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
export function openEventLog(target: string, cwd: string): EventLog {
  return target.startsWith(TCP) ? openStreamLog(target) : openFileLog(resolve(cwd, target));
}
