// Edits the imports in esbuild's CommonJS output. No edit moves other code, so the source map stays true.
import { SourceMap, type SourceMapPayload } from "node:module";
import { positionAt } from "@purlin/support";

const IMPORT_LINE = /^(?:var import_\S+ = |var \S+ = __toESM\(|__reExport\(\S+, )require\(".*"\)[^"]*;$/;
const WRAPPED_IMPORT = /^var (\S+) = __toESM\(/;
const DYNAMIC_IMPORT = "Promise.resolve().then(() => __toESM(require(";
// The fallback serves closures that the published SDK serializes, which get a plain `require`.
const LOADER_IMPORT = "Promise.resolve(((require.load||require)(".padEnd(DYNAMIC_IMPORT.length);
const EXPORTS_ASSIGNMENT = /^module\.exports = __toCommonJS\(\S+\);$/;
const LONGEST_LINE = 2 ** 26;

/** esbuild puts all imports together, ahead of the user's code and so of any template literal that quotes one. */
function importRange(lines: readonly string[]): { start: number; end: number } {
  const start = lines.findIndex((line) => line.includes("`") || IMPORT_LINE.test(line));
  let end = start;
  while (IMPORT_LINE.test(lines[end] ?? "")) end++;
  return { start, end };
}

/** Unless its default is used, a namespace is the module itself: callable, lazy, and known to closure serializers. */
function unwrapNamespace(line: string, code: string): string {
  const name = WRAPPED_IMPORT.exec(line)?.[1];
  if (name === undefined || code.includes(`${name}.default`) || code.includes(`${name}["default"]`)) return line;
  return line.replace("__toESM(", "       (");
}

/** Where in the source the end of each line came from, as a number that sorts. Nothing for a line that esbuild added. */
function sourcePositions(lines: readonly string[], mapText: string): (number | undefined)[] {
  const map = new SourceMap(JSON.parse(mapText) as SourceMapPayload);
  return lines.map((text, line) => {
    const entry = map.findEntry(line, text.length);
    const isMapped = "generatedLine" in entry && entry.generatedLine === line;
    return isMapped ? entry.originalLine * LONGEST_LINE + entry.originalColumn : undefined;
  });
}

/** esbuild maps no true position to `export * from`, so it is looked for in the source. */
function reexportPosition(line: string, source: string): number | undefined {
  const specifier = /^__reExport.*"(.*)"/.exec(line)?.[1];
  if (specifier === undefined) return undefined;
  const statements = [...source.matchAll(/\bexport\s*\*\s*from\s*["']([^"']+)/g)];
  const offset = statements.find(([, named]) => named === specifier)?.index;
  const found = offset === undefined ? undefined : positionAt(source, offset);
  return found && (found.line - 1) * LONGEST_LINE + found.column - 1;
}

/** Programs rely on `dotenv.config()` between two imports running before the second. */
function restoreOrder(lines: string[], start: number, end: number, mapText: string, source: string): void {
  const footer = lines.length - 2;
  const positions = sourcePositions(lines, mapText);
  let next = end;
  let followsCode = false;
  for (let index = start; index < end; index++) {
    const position = reexportPosition(lines[index]!, source) ?? positions[index] ?? -1;
    for (; next < footer && (positions[next] ?? -1) < position; next++) {
      followsCode ||= positions[next] !== undefined;
    }
    // Lowering `using` wraps the statements in a block, into which an import cannot go.
    if (!followsCode || /^\s/.test(lines[next]!)) continue;
    lines[next - 1] += ` ${lines[index]}`;
    lines[index] = "";
  }
}

/** With `source`, each import goes back to where it stands there. Without it, imports run first. */
export function rewriteImports(code: string, map: string, source?: string): string {
  const lines = code.replaceAll(DYNAMIC_IMPORT, LOADER_IMPORT).split("\n");
  const { start, end } = importRange(lines);
  for (let index = start; index < end; index++) {
    lines[index] = unwrapNamespace(lines[index]!, code).replace('require("', 'yield  ("');
  }
  if (source !== undefined && end > start) restoreOrder(lines, start, end, map, source);

  // As with `tsc`, `exports.name = ...` adds to what `export` made.
  const assignment = lines.findIndex((line) => line.includes("`") || EXPORTS_ASSIGNMENT.test(line));
  if (EXPORTS_ASSIGNMENT.test(lines[assignment] ?? "")) lines[assignment] += " exports = module.exports;";
  return lines.join("\n");
}
