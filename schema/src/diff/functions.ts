import { describeType } from "../describe-type.js";
import type { FunctionResult, ProviderFunction } from "../model.js";
import { isAssignable } from "./assignable.js";
import type { Subject } from "./changes.js";
import { compareProperties, INPUT, OUTPUT } from "./properties.js";

/** The parameters before `opts`, in words. */
function parameters({ inputs, positional }: ProviderFunction): string {
  if (positional) return `(${inputs!.properties.map(({ name }) => name).join(", ")}, opts)`;
  return inputs?.properties.length ? "(args, opts)" : "(opts)";
}

function describeResult(result: FunctionResult): string {
  return result.kind === "inline" ? "an object of its own" : describeType(result.type);
}

function compareResults(subject: Subject, before: FunctionResult | undefined, after: FunctionResult | undefined): void {
  if (!before || !after) {
    if (before) subject.note("major", "signature", "no longer has a result");
    else if (after) subject.note("minor", "signature", "now has a result");
    return;
  }
  if (before.kind === "inline" && after.kind === "inline") {
    const [old, current] = [before.object.properties, after.object.properties];
    const keys = ["outputs", "properties"];
    return compareProperties(subject, { noun: "output", keys, sides: OUTPUT, before: old, after: current });
  }
  const areValues = before.kind === "value" && after.kind === "value";
  const givesNoMore = areValues && isAssignable(after.type, before.type);
  if (givesNoMore && isAssignable(before.type, after.type)) return;
  const predicate = `changed its result from ${describeResult(before)} to ${describeResult(after)}`;
  subject.note(givesNoMore ? "minor" : "major", "type", predicate);
}

function compareInputsAndResult(subject: Subject, before: ProviderFunction, after: ProviderFunction): void {
  const [old, current] = [before.inputs?.properties, after.inputs?.properties];
  compareProperties(subject, {
    noun: "input",
    keys: ["inputs", "properties"],
    sides: INPUT,
    before: old,
    after: current,
  });
  compareResults(subject, before.result, after.result);
}

export function compareFunctions(subject: Subject, before: ProviderFunction, after: ProviderFunction): void {
  if (parameters(before) !== parameters(after) || !before.inputs !== !after.inputs) {
    const predicate = `changed its parameters from ${parameters(before)} to ${parameters(after)}`;
    subject.note("major", "signature", parameters(before) === parameters(after) ? "changed its parameters" : predicate);
  }
  if (before.hasPromiseForm !== after.hasPromiseForm) {
    const predicate = `${after.hasPromiseForm ? "now has" : "no longer has"} a form that gives a promise`;
    subject.note(after.hasPromiseForm ? "minor" : "major", "signature", predicate);
  }
  compareInputsAndResult(subject, before, after);
}

export function compareMethods(subject: Subject, before: ProviderFunction, after: ProviderFunction): void {
  if (before.result && after.result && before.result.plain !== after.result.plain) {
    subject.note("major", "signature", `now gives ${after.result.plain ? "a promise" : "an Output"}`);
  }
  compareInputsAndResult(subject, before, after);
}
