import { sep } from "node:path";
import { inspect } from "node:util";
import { isUserError, packagePath } from "@purlin/support";
import { ResourceError, RunError } from "./errors.js";

const FRAME = /^\s+at /;
const RUNTIME_FRAME = /[( ]node:|\((<anonymous>|index \d+)\)$/;
const MOST_CAUSES = 5;

function isUserFrame(line: string): boolean {
  return !RUNTIME_FRAME.test(line) && !line.includes(packagePath("dist") + sep);
}

/** The frames of a stack trace that are neither ours nor Node's. */
export function userFrames(site: { stack?: string }): string[] {
  return (site.stack ?? "").split("\n").filter((line) => FRAME.test(line) && isUserFrame(line));
}

/** An error that points at where `site` was made, for a fault that shows up after that code has returned. */
export function errorAt(site: Error, message: string, cause?: unknown): Error {
  const error = new Error(message);
  error.stack = [`Error: ${message}`, ...userFrames(site)].join("\n");
  // Not `cause`: its text is already in the message, and would be shown twice.
  if (cause !== undefined) Object.defineProperty(error, "reason", { value: cause });
  return error;
}

function withUserFrames(error: Error): string {
  const stack = typeof error.stack === "string" ? error.stack : "";
  const lines = stack.split("\n").filter((line) => !FRAME.test(line) || isUserFrame(line));
  if (stack.includes(error.message)) return lines.join("\n").replace(/^Error: /, "");
  return [error.message, ...userFrames(error)].join("\n");
}

function isErrorLike(value: unknown): value is Error {
  return typeof value === "object" && value !== null && typeof (value as Error).message === "string";
}

function describe(error: unknown, causesLeft: number): string {
  if (typeof error === "string") return error;
  if (!isErrorLike(error)) return `The program threw ${inspect(error)}`;
  const hidesStack = RunError.isInstance(error) || (ResourceError.isInstance(error) && error.hideStack);
  if (hidesStack || isUserError(error)) return error.message;
  const nested = (error as AggregateError).errors;
  const causes = [error.cause, ...(Array.isArray(nested) ? nested : [])].filter(isErrorLike).slice(0, causesLeft);
  const described = causes.map((cause) => `Caused by: ${describe(cause, causesLeft - causes.length)}`);
  return [withUserFrames(error), ...described].join("\n");
}

/** An error as the user should see it: with the frames of their own code only, or with none. */
export function describeError(error: unknown): string {
  return describe(error, MOST_CAUSES);
}
