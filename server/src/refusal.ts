import type { ErrorBody } from "@purlin/state/service-api";

/** An answer of 400 or above. Its message goes to the caller and the log, so it never quotes a value. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly extras: Pick<ErrorBody, "reason" | "lock"> = {},
  ) {
    super(message);
  }
}
