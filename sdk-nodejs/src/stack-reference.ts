import { guardUnreadable, watchedOutputs } from "@purlin/protocol/values";
import { didYouMean } from "@purlin/support";
import { all } from "./output/combine.js";
import { makeOutput, originOf, stateOf } from "./output/output.js";
import { settled, type OutputState } from "./output/state.js";
import type { Input, Output } from "./output/types.js";
import { containsUnknowns, isUnknown } from "./output/unknown.js";
import { RunError } from "./errors.js";
import { output } from "./output/index.js";
import type { CustomResourceOptions } from "./resource/options.js";
import { CustomResource } from "./resource/index.js";
import { tellReadOutput } from "./scope/read-outputs.js";
import { tellSecrecy } from "./scope/secrecy.js";

export interface StackReferenceArgs {
  /** The stack to read, if it differs from the resource's name. */
  readonly name?: Input<string>;
}

/** Has `secretValue` for a secret output, and `value` for any other. */
export interface StackReferenceOutputDetails {
  readonly value?: any;
  readonly secretValue?: any;
}

/** `all` would read every output, which throws if one of them cannot be decrypted. */
const unguardedOutputs = new WeakMap<StackReference, Output<Record<string, any>>>();

function guarded(outputs: unknown): Record<string, any> {
  return guardUnreadable(outputs, (problem) => new RunError(problem)) as Record<string, any>;
}

/** With no `name`, the program has taken all the outputs. */
function tellRead(reference: StackReference, name?: Input<string>): void {
  tellReadOutput(async () => {
    const [urn, key] = await Promise.all([stateOf(reference.urn), stateOf(output(name))]);
    return { urn: String(urn.value), name: typeof key.value === "string" && !key.secret ? key.value : null };
  });
}

/** The outputs with no member but `name`, so that a preview knows that one even if it does not know the others. */
function onlyOutput(reference: StackReference, name: Input<string>): Output<Record<string, any>> {
  const outputs = unguardedOutputs.get(reference)!;
  const narrow = ([state, key]: [OutputState, OutputState]): OutputState => {
    if (state.known || isUnknown(state.value)) return state;
    const value = Object.fromEntries(Object.entries(state.value ?? {}).filter(([member]) => member === key.value));
    return settled(value, !containsUnknowns(value), state.secret, state.dependencies);
  };
  return makeOutput(Promise.all([stateOf(outputs), stateOf(output(name))]).then(narrow), originOf(outputs));
}

function missingOutputHint(name: string, names: readonly string[]): string {
  if (names.length === 0) return "That stack has no outputs. Deploy it first.";
  return didYouMean(name, names) ?? "Export it from that stack's program, and deploy that stack first.";
}

function pick(reference: StackReference, name: Input<string>, required: boolean): Output<any> {
  tellRead(reference, name);
  const picked = all([name, reference.name, onlyOutput(reference, name)]).apply(([key, stack, given]) => {
    // A mock may leave the outputs out.
    const outputs = guarded(given ?? {});
    if (Object.hasOwn(outputs, key)) return outputs[key];
    if (!required) return undefined;
    const problem = `Required output '${key}' does not exist on stack '${stack}'.`;
    throw new RunError(`${problem} ${missingOutputHint(key, Object.keys(outputs))}`);
  });
  // One secret makes all of `outputs` secret. The engine's list says which of them really are.
  const states = Promise.all([stateOf(picked), stateOf(output(name)), stateOf(reference.secretOutputNames)]);
  const marked = states.then(([state, key, names]) => {
    if (state.failure || !key.known || key.secret || !Array.isArray(names.value)) return state;
    return settled(state.value, state.known, names.value.includes(key.value), state.dependencies);
  });
  return makeOutput(marked, originOf(picked));
}

/** A preview of several stacks may not know an output yet. A plain `undefined` would send the program the wrong way. */
async function requireKnown(reference: StackReference, picked: Output<any>, name: string): Promise<void> {
  const [stack, value] = await Promise.all([stateOf(reference.name), stateOf(picked)]);
  const wasRead = Array.isArray((await stateOf(reference.secretOutputNames)).value);
  if (!wasRead || value.known || value.failure) return;
  throw new RunError(
    `The program awaits the output '${name}' of the stack '${String(stack.value)}', which is not known until that stack is updated.`,
  );
}

async function detailsOf(
  reference: StackReference,
  name: string,
  required: boolean,
): Promise<StackReferenceOutputDetails> {
  const picked = pick(reference, name, required);
  await requireKnown(reference, picked, name);
  const [value, isSecret] = await Promise.all([picked.promise(), picked.isSecret]);
  return isSecret ? { secretValue: value } : { value };
}

async function plainValueOf(reference: StackReference, name: string, required: boolean): Promise<any> {
  const details = await detailsOf(reference, name, required);
  const method = required ? "requireOutput" : "getOutput";
  if ("secretValue" in details) throw new Error(`The stack output '${name}' is a secret. Read it with \`${method}\`.`);
  return details.value;
}

/** The outputs of another stack. */
export class StackReference extends CustomResource {
  declare readonly name: Output<string>;
  declare readonly outputs: Output<{ [name: string]: any }>;
  declare readonly secretOutputNames: Output<string[]>;

  constructor(name: string, args?: StackReferenceArgs, opts?: CustomResourceOptions) {
    const stack = args?.name || name;
    const props = { name: stack, outputs: undefined, secretOutputNames: undefined };
    super("pulumi:pulumi:StackReference", name, props, { ...opts, id: stack });
    unguardedOutputs.set(this, this.outputs);
    const outputs = watchedOutputs(this.outputs.apply(guarded), () => tellRead(this));
    Object.defineProperty(this, "outputs", outputs);
  }

  /** Its value is `undefined` if the stack has no such output. */
  getOutput(name: Input<string>): Output<any> {
    return pick(this, name, false);
  }

  requireOutput(name: Input<string>): Output<any> {
    return pick(this, name, true);
  }

  async getOutputDetails(name: string): Promise<StackReferenceOutputDetails> {
    const details = await detailsOf(this, name, false);
    await tellSecrecy("unmarked", details.secretValue);
    return details;
  }

  /** Rejects for a secret, which would lose its mark. */
  getOutputValue(name: string): Promise<any> {
    return plainValueOf(this, name, false);
  }

  requireOutputValue(name: string): Promise<any> {
    return plainValueOf(this, name, true);
  }
}
