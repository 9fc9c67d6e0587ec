// Node's own source map support would read the map of every module that is loaded, and some packages have thousands.
import { SourceMap, type SourceMapPayload } from "node:module";
import { sep } from "node:path";
import { packagePath } from "@purlin/support";

const HOST_FOLDER = packagePath("dist/langhost/src") + sep;
const maps = new Map<string, string | SourceMap>();

export function rememberSourceMap(file: string, map: string): void {
  maps.set(file, map);
}

function mapOf(file: string): SourceMap | undefined {
  const map = maps.get(file);
  if (typeof map !== "string") return map;
  const parsed = new SourceMap(JSON.parse(map) as SourceMapPayload);
  maps.set(file, parsed);
  return parsed;
}

/** Nothing for a frame of the loader, or of the code that the transform added. */
function describeFrame(site: NodeJS.CallSite): string | undefined {
  const text = (site as { toString(): string }).toString();
  const [file, line, column] = [site.getFileName(), site.getLineNumber(), site.getColumnNumber()];
  // The SDK hides the frames of its own copy of Purlin, and the loader may be from another.
  if (file?.startsWith(HOST_FOLDER)) return undefined;
  const map = file ? mapOf(file) : undefined;
  if (!map || !line || !column) return text;
  const entry = map.findEntry(line - 1, column - 1);
  if (!("originalLine" in entry) || entry.generatedLine !== line - 1) return undefined;
  const position = `${file}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  const isTopLevel = /^(Object\.)?<anonymous>( |$)/.test(text);
  return isTopLevel ? position : text.replace(`${file}:${line}:${column}`, () => position);
}

function headline(error: Error): string {
  try {
    return Error.prototype.toString.call(error);
  } catch {
    return "Error";
  }
}

// The loader's own frames use up the default of ten before the user's are reached.
const FRAME_LIMIT = 40;

/** Makes stack traces point into the source of transformed files. */
export function mapStackTraces(): void {
  Error.stackTraceLimit = Math.max(Error.stackTraceLimit, FRAME_LIMIT);
  Error.prepareStackTrace = (error, sites): string => {
    const frames = sites.map(describeFrame).filter((frame) => frame !== undefined && !frame.includes("next (<anon"));
    return [headline(error), ...frames].join("\n    at ");
  };
}
