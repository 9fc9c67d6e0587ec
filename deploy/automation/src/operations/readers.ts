// Keeps a run from pulling outputs from under the stacks that read them, unnoticed.
import type { EngineEvent } from "@purlin/display";
import { ROOT_STACK_TYPE } from "@purlin/protocol/urn";
import { containsUnknown, getProperty, revealSecrets, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { isUserError, reword } from "@purlin/support";
import type { Reader } from "../stacks/readers.js";
import type { StackSession } from "../workspace/index.js";
import type { Operation, OperationOptions, OperationResult } from "./options.js";
import { plannedOutputs } from "./stack-references.js";

type Fate = "goes" | "changes" | "may change" | "is new";

const loadReaders = (): Promise<typeof import("../stacks/readers.js")> => import("../stacks/readers.js");

function fatesOf(before: PropertyMap, after: PropertyMap): Map<string, Fate> {
  const fates = new Map<string, Fate>();
  for (const name of Object.keys({ ...before, ...after }).sort()) {
    const [old = null, next = null] = [getProperty(before, name), getProperty(after, name)];
    if (valuesEqual(revealSecrets(old), revealSecrets(next))) continue;
    if (old === null || next === null) fates.set(name, old === null ? "is new" : "goes");
    else fates.set(name, containsUnknown(next) ? "may change" : "changes");
  }
  return fates;
}

function describeReader({ fullName, outputs }: Reader, fates: ReadonlyMap<string, Fate>): string[] {
  const concerning = [...fates].filter(([name, fate]) => (outputs ? outputs.includes(name) : fate !== "is new"));
  if (concerning.length === 0) return [];
  const list = concerning.map(([name, fate]) => `${name} (${fate})`).join(", ");
  return [`${fullName} ${outputs ? "reads" : "may read"} ${list}`];
}

async function warningFor(
  session: StackSession,
  fates: ReadonlyMap<string, Fate>,
  gone: readonly string[] = [],
): Promise<string | undefined> {
  if (fates.size === 0) return undefined;
  try {
    const readers = (await (await loadReaders()).findReaders(session)).filter(
      ({ fullName }) => !gone.includes(fullName),
    );
    const lines = readers.flatMap((reader) => describeReader(reader, fates));
    return lines.length > 0 ? ["Other stacks read outputs that change:", ...lines].join("\n") : undefined;
  } catch (error) {
    if (!isUserError(error)) throw error;
    return `It is not known which stacks read the outputs that change. ${error.problem}`;
  }
}

/** A preview that ends with a warning which names the readers of each output that changes or goes. */
export async function previewNamingReaders(
  session: StackSession,
  options: OperationOptions,
  run: Operation,
): Promise<OperationResult> {
  let before: PropertyMap | undefined;
  let summary: EngineEvent | undefined;
  const onEvent = (event: EngineEvent): void => {
    if (event.type === "step-start" && event.step.type === ROOT_STACK_TYPE) before ??= event.step.old?.outputs;
    if (event.type === "summary") summary = event;
    else options.onEvent?.(event);
  };
  try {
    const result = await run(session, { ...options, onEvent });
    if (!before || result.outcome !== "succeeded") return result;
    const message = await warningFor(session, fatesOf(before, plannedOutputs(result.outputs)), options.goneReaders);
    if (message) options.onEvent?.({ type: "diagnostic", severity: "warning", code: "stack/has-readers", message });
    return result;
  } finally {
    if (summary) options.onEvent?.(summary);
  }
}

/** A destroy with targets leaves the stack and its outputs, unless the stack itself is one. */
async function destroysStack(session: StackSession, { targets }: Pick<OperationOptions, "targets">): Promise<boolean> {
  const root = (await session.read()).sealed().resources.find(({ type }) => type === ROOT_STACK_TYPE);
  if (!root || !targets?.length) return root !== undefined;
  const { UrnPatterns } = await import("@purlin/engine");
  return new UrnPatterns("--target", targets).matches(root.urn);
}

export async function requireNoReaders(
  session: StackSession,
  options: Pick<OperationOptions, "targets" | "goneReaders">,
): Promise<void> {
  const { readerNames, stackHasReaders } = await loadReaders();
  const all = await readerNames(session).catch((cause: unknown) => {
    if (!isUserError(cause)) throw cause;
    const fix = "To destroy the stack without knowing, pass --ignore-readers.";
    throw reword(cause, `It is not known which stacks read this one. ${cause.problem}`, { fix });
  });
  const readers = all.filter((name) => !options.goneReaders?.includes(name));
  if (readers.length > 0 && (await destroysStack(session, options))) throw stackHasReaders(session.ref, readers);
}
