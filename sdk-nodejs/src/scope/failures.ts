import { setImmediate } from "node:timers";
import { hasMarker } from "../markers.js";

/** One error on its way through Outputs. Everything that it stops shares this object, so it is reported once. */
export interface Failure {
  readonly __purlinFailure: true;
  readonly error: unknown;
  handled: boolean;
}

/** Code that awaits Outputs throws their `Failure` itself. */
export function isFailure(value: unknown): value is Failure {
  return hasMarker(value, "__purlinFailure");
}

export function errorOf(thrown: unknown): unknown {
  return isFailure(thrown) ? thrown.error : thrown;
}

const REPORTED = Symbol.for("purlin.reportedByEngine");

/** The mark stays with the error when it passes through the user's own promises. */
export function markReported(error: Error): Error {
  return Object.defineProperty(error, REPORTED, { value: true });
}

export function isReported(error: unknown): boolean {
  return typeof error === "object" && error !== null && REPORTED in error;
}

export class Failures {
  /** Set by a host. Without one, an error becomes an unhandled rejection, which test runners report. */
  onError: ((error: unknown) => void) | undefined;
  private readonly seen = new Set<unknown>();

  /** Like a rejected promise: it fails the run unless something has handled it by the next turn of the loop. */
  raise(thrown: unknown): Failure {
    if (isFailure(thrown)) return thrown;
    const failure: Failure = { __purlinFailure: true, error: thrown, handled: false };
    setImmediate(() => {
      if (!failure.handled) this.report(thrown);
    });
    return failure;
  }

  /** For work that the engine must hear of. If the run went on without it, resources would be deleted. */
  raiseFatal(thrown: unknown): Failure {
    const failure = this.raise(thrown);
    if (this.onError) this.report(failure.error);
    return failure;
  }

  report(error: unknown): void {
    if (this.seen.has(error)) return;
    this.seen.add(error);
    if (this.onError) this.onError(error);
    else void Promise.reject(error);
  }
}
