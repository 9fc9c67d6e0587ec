// A mistake in a form is shown on the form's own page, so that nothing has to be typed again.
import type { Call } from "../call.js";
import { Refusal } from "../refusal.js";

type Draw = (call: Call, problem: string) => string | Promise<string>;

/** `draw` is called once the transaction has been rolled back. */
export class PageRefusal extends Refusal {
  constructor(
    { status, message }: Refusal,
    readonly draw: Draw,
  ) {
    super(status, message);
  }
}

export async function showingRefusal(draw: Draw, work: () => unknown): Promise<unknown> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Refusal ? new PageRefusal(error, draw) : error;
  }
}
