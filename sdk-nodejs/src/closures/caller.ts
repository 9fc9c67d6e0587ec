import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";

/** The file whose code has called `callee`, which must still be on the stack. Built-in functions do not count. */
export function callerFile(callee: Function): string | undefined {
  const format: unknown = Reflect.get(Error, "prepareStackTrace");
  const holder: { stack?: string | null } = {};
  try {
    Error.prepareStackTrace = (_error, frames) => frames.map((frame) => frame.getFileName()).find(Boolean);
    Error.captureStackTrace(holder, callee);
    const file = holder.stack ?? "";
    if (file.startsWith("file:")) return fileURLToPath(file);
    return isAbsolute(file) ? file : undefined;
  } finally {
    Reflect.set(Error, "prepareStackTrace", format);
  }
}
