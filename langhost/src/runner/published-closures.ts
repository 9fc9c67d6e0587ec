// The published SDK writes the functions that a closure reaches into cloud functions and dynamic providers, its own
// among them. What we put in their place belongs to this process, and would neither run there nor be Pulumi's text.
import { join } from "node:path";

interface PublishedSdk {
  output(value: unknown): object;
  readonly StackReference: { readonly prototype: object };
}

function patchableIn(root: string): object[] {
  const sdk = require(root) as PublishedSdk;
  const outputMethods = Object.getPrototypeOf(sdk.output(undefined)) as object;
  return [sdk, outputMethods, sdk.StackReference.prototype, require(join(root, "runtime/rpc")) as object];
}

/** Has the serializer write the original of each function that `patch` replaces in the SDK at `root`. */
export function hideFromClosures(root: string, patch: () => void): void {
  const before = patchableIn(root).map((owner) => ({ owner, members: Object.getOwnPropertyDescriptors(owner) }));
  patch();
  for (const { owner, members } of before) {
    for (const [name, { value: original }] of Object.entries<{ value?: unknown }>(members)) {
      const current: unknown = Object.getOwnPropertyDescriptor(owner, name)?.value;
      if (typeof current !== "function" || current === original) continue;
      Object.defineProperty(current, "captureReplacement", { value: () => original });
    }
  }
}
