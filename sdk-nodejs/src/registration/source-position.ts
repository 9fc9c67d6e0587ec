// Where the program constructs a resource, for reports.
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { SourcePositionInit } from "@purlin/protocol/messages";
import type { Resource } from "../resource/resource.js";

const FRAME = /^\s+at (?:[^(]*\()?(.+):(\d+):(\d+)\)?$/;
const INSTALLED = /[\\/]node_modules[\\/]/;
/** How far to look for the user's line when an installed component has made the resource. */
const MOST_FRAMES = 20;

/** By the text of a stack. Most of a large program's resources come from a few lines. */
const positions = new Map<string, SourcePositionInit | undefined>();

/** Read as text, since only that has been through the source maps. */
function stackAbove(resource: Resource, frames: number): string {
  const limit = Error.stackTraceLimit;
  const holder: { stack?: unknown } = {};
  Reflect.set(Error, "stackTraceLimit", frames);
  Error.captureStackTrace(holder, resource.constructor);
  Reflect.set(Error, "stackTraceLimit", limit);
  return typeof holder.stack === "string" ? holder.stack : "";
}

function firstOwnFrame(stack: string): SourcePositionInit | undefined {
  for (const frame of stack.split("\n")) {
    const [, file, line, column] = FRAME.exec(frame) ?? [];
    if (!file || INSTALLED.test(file)) continue;
    const uri = isAbsolute(file) ? pathToFileURL(file).href : file;
    if (uri.startsWith("file:")) return { uri, line: Number(line), column: Number(column) };
  }
  return undefined;
}

function positionIn(stack: string): SourcePositionInit | undefined {
  if (!positions.has(stack)) positions.set(stack, firstOwnFrame(stack));
  return positions.get(stack);
}

/** Call it while the resource's constructor runs. */
export function sourcePositionOf(resource: Resource): SourcePositionInit | undefined {
  return positionIn(stackAbove(resource, 1)) ?? positionIn(stackAbove(resource, MOST_FRAMES));
}
