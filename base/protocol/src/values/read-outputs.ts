// How a program tells Purlin's engine what it takes from another stack, beyond Pulumi's protocol.

/** The monitor has this feature when it takes the function below. */
export const READ_OUTPUT_FEATURE = "purlinReadOutput";
/** Its arguments are the `urn` of a stack reference and the `name` of an output. With no name, all are taken. */
export const READ_OUTPUT_FUNCTION = "pulumi:pulumi:purlinReadOutput";

/** The `outputs` of a stack reference, which calls `onRead` when the program takes it. */
export function watchedOutputs(outputs: unknown, onRead: () => void): PropertyDescriptor {
  const get = (): unknown => {
    onRead();
    return outputs;
  };
  // The serializer of functions writes what this gives in place of the getter.
  const captureReplacement = (): (() => unknown) => {
    const captured = get();
    return () => captured;
  };
  return { get: Object.assign(get, { captureReplacement }), enumerable: true, configurable: true };
}
