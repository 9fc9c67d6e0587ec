// Makes the published SDK take outputs from another stack as ours does: one at a time, and telling the engine which.
import { READ_OUTPUT_FEATURE, READ_OUTPUT_FUNCTION } from "@purlin/protocol/values";
import { openEngineFunction } from "./engine-functions.js";
import type { Output, PublishedSdk, StackReference } from "./published-secrets.js";

/** With no `name`, the program has taken all the outputs. */
export type TellRead = (reference: StackReference, name?: unknown) => void;

export function readTeller(sdk: PublishedSdk, monitorAddress: string): TellRead {
  let opened: ReturnType<typeof openEngineFunction> | undefined;

  async function tell(reference: StackReference, name: unknown): Promise<void> {
    const key = sdk.output(name);
    const [urn, text, isSecret] = await Promise.all([reference.urn.promise(), key.promise(), key.isSecret]);
    const call = await (opened ??= openEngineFunction(monitorAddress, READ_OUTPUT_FEATURE, READ_OUTPUT_FUNCTION));
    await call?.({ urn: String(urn), name: typeof text === "string" && !isSecret ? text : null });
  }

  return (reference, name) => {
    // A failed output is reported by the others who wait for it.
    if (!sdk.runtime.isDryRun()) tell(reference, name).catch(() => {});
  };
}

/** `outputs` with no member but `name`, so that a preview knows that one even if it does not know the others. */
export function onlyOutput(sdk: PublishedSdk, outputs: Output, name: unknown): Output {
  if (!sdk.runtime.isDryRun()) return outputs;
  const narrow = (all: unknown, key: unknown): unknown => {
    if (typeof all !== "object" || all === null || sdk.isUnknown(all)) return all;
    return Object.fromEntries(Object.entries(all).filter(([member]) => member === key));
  };
  return sdk.output(name).apply((key) => outputs.apply((all) => narrow(all, key), true));
}
