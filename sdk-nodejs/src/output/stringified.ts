import { dirname, sep } from "node:path";
import { packagePath } from "@purlin/support";
import { callerFile } from "../closures/caller.js";
import { dependenciesAt } from "../closures/dependencies.js";
import { userFrames } from "../describe-error.js";
import { sendLog } from "../log/send.js";
import { hasMarker } from "../markers.js";
import { getConfig } from "../runtime/config.js";
import { currentScope } from "../scope/current.js";
import { noticeFor, watchForNotices } from "./notice.js";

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

/** By default, only a library's conversion is let through. */
function chosenHandling(): "warn" | "error" | undefined {
  const setting = getConfig("purlin:outputToString");
  if (setting !== undefined) return setting === "warn" ? "warn" : "error";
  const variable = process.env.PULUMI_ERROR_OUTPUT_STRING;
  if (!variable) return undefined;
  return /^(0|false)$/i.test(variable) ? "warn" : "error";
}

/** An installed package that was written for Pulumi, where this does not throw. Its user cannot mend it. */
function isLibrary(file: string | undefined): boolean {
  if (!file?.includes(`${sep}node_modules${sep}`) || file.startsWith(packagePath("dist") + sep)) return false;
  return "@pulumi/pulumi" in dependenciesAt(dirname(file));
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

/** Throws, or warns and gives a notice. `caller` is left out of the trace, so that it starts at the user's line. */
export function refuseStringifying(method: keyof typeof ADVICE, caller: Function): string {
  const error = new OutputToStringError(method);
  Error.captureStackTrace(error, caller);
  const handling = chosenHandling();
  const file = callerFile(caller);
  if (handling === "error" || (handling === undefined && !isLibrary(file))) throw error;
  warnOnce(error);
  if (handling === undefined) watchForNotices();
  return noticeFor(method, file);
}
