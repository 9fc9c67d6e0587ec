const PARTIAL_FAILURE = Symbol.for("purlin.provider.PartialFailure");

export interface PartialFailureDetails {
  /** Required in `create`. */
  readonly id?: string;
  /** What is known so far. In `update`, these are laid over the saved outputs. */
  readonly outputs?: object;
  readonly cause?: unknown;
}

/**
 * Throw it from `create` or `update` when the object exists but is not as it should be. The run fails and the
 * resource is saved. The next run updates it, or replaces it if it has no `update`.
 */
export class PartialFailure extends Error {
  readonly id: string | undefined;
  readonly outputs: object;

  constructor(message: string, { id, outputs = {}, cause }: PartialFailureDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.id = id;
    this.outputs = outputs;
    Object.defineProperty(this, PARTIAL_FAILURE, { value: true });
  }

  static isInstance(error: unknown): error is PartialFailure {
    return typeof error === "object" && error !== null && PARTIAL_FAILURE in error;
  }
}
