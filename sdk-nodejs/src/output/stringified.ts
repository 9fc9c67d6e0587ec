import { userFrames } from "../describe-error.js";
import { sendLog } from "../log/send.js";
import { hasMarker } from "../markers.js";
import { getConfig } from "../runtime/config.js";
import { currentScope } from "../scope/current.js";

const ADVICE = {
  toString: "Build the text with interpolate`...${output}...`, or with output.apply((value) => ...).",
  toJSON: "Use jsonStringify(...) in place of JSON.stringify(...), or output.apply((value) => ...).",
};

const WARNED = Symbol.for("purlin.stringifiedAt");

class OutputToStringError extends Error {
  /** The published SDK catches errors with this marker where it prints inputs for debugging. */
  readonly __pulumiOutputToStringError: boolean = true;

  static isInstance(obj: unknown): obj is OutputToStringError {
    return hasMarker(obj, "__pulumiOutputToStringError");
  }

  constructor(method: keyof typeof ADVICE = "toString") {
    const target = method === "toJSON" ? "JSON" : "a string";
    super(`An Output was turned into ${target}, but its value only arrives later.\n${ADVICE[method]}`);
  }
}

function onlyWarns(): boolean {
  const setting = getConfig("purlin:outputToString");
  if (setting !== undefined) return setting === "warn";
  return /^(0|false)$/i.test(process.env.PULUMI_ERROR_OUTPUT_STRING ?? "");
}

function warnOnce(error: OutputToStringError): void {
  const { locals } = currentScope();
  if (!locals.has(WARNED)) locals.set(WARNED, new Set());
  const warned = locals.get(WARNED) as Set<string>;
  const message = [error.message, ...userFrames(error).slice(0, 1)].join("\n");
  if (warned.has(message)) return;
  warned.add(message);
  void sendLog(currentScope(), { severity: "warning", message });
}

/** Throws, unless the user asked for a warning. `caller` is left out of the trace, so that it starts at their line. */
export function refuseStringifying(method: keyof typeof ADVICE, caller: Function): string {
  const error = new OutputToStringError(method);
  Error.captureStackTrace(error, caller);
  if (!onlyWarns()) throw error;
  warnOnce(error);
  // Libraries look for this text to spot the mistake.
  return `Calling [${method}] on an [Output<T>] is not supported.`;
}
