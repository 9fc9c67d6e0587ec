// Loading stays synchronous, as in CommonJS, until something really has to be waited for.

/** Work that yields each promise that it must wait for, and is resumed with its value. */
export type Steps<Result> = Generator<Promise<unknown>, Result, unknown>;

export function* waitFor<T>(promise: Promise<T>): Steps<T> {
  return (yield promise) as T;
}

function advance<Result>(
  steps: Steps<Result>,
  step: IteratorResult<Promise<unknown>, Result>,
): Result | Promise<Result> {
  if (step.done) return step.value;
  return step.value.then(
    (value) => advance(steps, steps.next(value)),
    (error: unknown) => advance(steps, steps.throw(error)),
  );
}

/** Gives a promise only if the work had to wait. */
export function drive<Result>(steps: Steps<Result>): Result | Promise<Result> {
  return advance(steps, steps.next());
}
