// Makes the published SDK treat unknown outputs as ours does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  mayDeclareResources,
  NO_OTHER_OUTPUTS,
  POSTPONED_APPLY_FEATURE,
  POSTPONED_APPLY_FUNCTION,
  SKIPPED_APPLY_FEATURE,
  SKIPPED_APPLY_FUNCTION,
} from "@purlin/protocol/values";
import { openEngineFunction } from "./engine-functions.js";

type Callback = (value: unknown) => unknown;

interface Output {
  readonly isKnown: Promise<boolean>;
  readonly allResources: () => Promise<Set<{ readonly urn: { promise(): Promise<string> } }>>;
  apply: (this: Output, callback: Callback, runWithUnknowns?: boolean) => Output;
}

interface Rpc {
  resolveProperties: (
    resource: unknown,
    resolvers: object,
    type: string,
    name: string,
    outputs: Record<string, unknown>,
    ...rest: unknown[]
  ) => void;
}

/** The SDK passes values on with `apply` too, in these. */
const FILES_THAT_APPLY = ["output.js", "resource.js", "stackReference.js", "runtime/resource.js", "runtime/stack.js"];

/** In a preview the SDK takes an output that is left out for unknown, even when the engine says that it is unset. */
function resolveUnsetOutputs(root: string): void {
  const rpc = require(join(root, "runtime/rpc")) as Rpc;
  const { resolveProperties } = rpc;
  rpc.resolveProperties = (resource, resolvers, type, name, outputs, ...rest) => {
    const unset = outputs[NO_OTHER_OUTPUTS] === true ? Object.keys(resolvers) : [];
    const all = { ...Object.fromEntries(unset.map((key) => [key, undefined])), ...outputs };
    resolveProperties(resource, resolvers, type, name, all, ...rest);
  };
}

/** So that the engine does not take a resource inside such an `apply` for dropped. */
function tellOfSkippedApplies(root: string, monitorAddress: string): void {
  let ownCode: string | undefined;
  let opened: ReturnType<typeof openEngineFunction> | undefined;
  let toldOfPostponed: Promise<unknown> | undefined;
  const told = new Set<string>();

  async function tellOfPostponed(): Promise<void> {
    const call = await openEngineFunction(monitorAddress, POSTPONED_APPLY_FEATURE, POSTPONED_APPLY_FUNCTION);
    await call?.({});
  }

  async function tell(output: Output, callback: Callback): Promise<void> {
    ownCode ??= FILES_THAT_APPLY.map((file) => readFileSync(join(root, file), "utf8")).join("\n");
    if (ownCode.includes(String(callback))) return;
    if (mayDeclareResources(callback)) await (toldOfPostponed ??= tellOfPostponed());
    const call = await (opened ??= openEngineFunction(monitorAddress, SKIPPED_APPLY_FEATURE, SKIPPED_APPLY_FUNCTION));
    if (!call) return;
    const urns = await Promise.all([...(await output.allResources())].map(({ urn }) => urn.promise()));
    const sources = urns.filter((urn) => !told.has(urn));
    for (const urn of sources) told.add(urn);
    if (sources.length > 0) await call({ sources });
  }

  const sdk = require(root) as { output(value: unknown): Output };
  const prototype = Object.getPrototypeOf(sdk.output(undefined)) as Output;
  const { apply } = prototype;
  prototype.apply = function (callback, runWithUnknowns) {
    // A failed output is reported by the others who wait for it, and an engine that cannot be reached deletes nothing.
    if (!runWithUnknowns) this.isKnown.then((known) => (known ? undefined : tell(this, callback))).catch(() => {});
    return apply.call(this, callback, runWithUnknowns);
  };
}

export function guardPublishedOutputs(root: string, monitorAddress: string): void {
  resolveUnsetOutputs(root);
  tellOfSkippedApplies(root, monitorAddress);
}
