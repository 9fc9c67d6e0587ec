import { messageOf, positionAt, UserError } from "@purlin/support";
import type { Document, Pair, ParsedNode, YAMLError } from "yaml";
import type { ValuePath } from "./value-path.js";
import { withGoIntegers } from "./yaml-dialect.js";
import { yaml } from "./yaml.js";

const DEEPEST_NESTING = 100;
const MOST_VALUES = 1_000_000;

export type Entry = Pair<ParsedNode, ParsedNode | null>;

export interface ParsedSettings {
  readonly text: string;
  readonly isJson: boolean;
  readonly root: ParsedNode | null;
  /** With aliases and merges resolved. `null` for an empty file. */
  readonly value: unknown;
  readonly hasAliases: boolean;
}

const SYNTAX_FIXES: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  DUPLICATE_KEY: "Remove one of the two.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes around a value that holds ": ".',
  MULTILINE_IMPLICIT_KEY: "Check that each key has a colon and a space after it.",
  BAD_INDENT: "Line up the keys of one map, and close every bracket.",
};

function syntaxError(problem: string, file: string, text: string, offset: number, fix?: string): UserError {
  return new UserError(problem, { code: "file/syntax", at: { file, ...positionAt(text, offset) }, fix });
}

/** What pasting and merging leave behind. The parser's own words for these point elsewhere. */
const LIKELY_CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^<{7} /m, "The file has an unresolved merge conflict."],
  [/^```/m, "This line is a Markdown fence, and not part of the YAML."],
  [/(?<=:|^)\u00a0/m, "This is a no-break space, where YAML needs an ordinary one."],
];

function yamlError(error: YAMLError, file: string, text: string): UserError {
  for (const [pattern, cause] of LIKELY_CAUSES) {
    const offset = text.search(pattern);
    if (offset !== -1) return syntaxError(cause, file, text, offset);
  }
  const problem =
    error.code === "RESOURCE_EXHAUSTION"
      ? `The file is nested more than ${DEEPEST_NESTING} levels deep.`
      : `This is not valid YAML: ${error.message}.`;
  return syntaxError(problem, file, text, error.pos[0], SYNTAX_FIXES[error.code]);
}

/** JSON is YAML, once it is known to be valid and its comments are blanked. One editor then serves both. */
function jsonAsYaml(text: string, file: string): string {
  const jsonc = require("jsonc-parser") as typeof import("jsonc-parser");
  const blanked = text.split("");
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth <= DEEPEST_NESTING) return;
    throw syntaxError(`The file is nested more than ${DEEPEST_NESTING} levels deep.`, file, text, offset);
  };
  const leave = (): void => {
    depth--;
  };
  const visitor: import("jsonc-parser").JSONVisitor = {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onComment: (offset, length) => void blanked.fill(" ", offset, offset + length),
    onError(code, offset) {
      const words = jsonc.printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
      throw syntaxError(`This is not valid JSON: ${words.toLowerCase()}.`, file, text, offset);
    },
  };
  jsonc.visit(text, visitor, { allowTrailingComma: true, allowEmptyContent: true });
  return blanked.join("").replace(/[\t\r\n]/g, " ");
}

/** Aliases can make a small file huge or circular. */
function checkSize(root: unknown, file: string): void {
  let count = 0;
  const walk = (value: unknown, depth: number): void => {
    if (depth > DEEPEST_NESTING || ++count > MOST_VALUES) {
      const problem = `The file is nested more than ${DEEPEST_NESTING} levels deep, or has over ${MOST_VALUES} values.`;
      throw new UserError(problem, { code: "file/too-large", at: { file } });
    }
    if (typeof value !== "object" || value === null) return;
    for (const child of Object.values(value)) walk(child, depth + 1);
  };
  walk(root, 0);
}

function checkAliases(document: Document.Parsed, file: string, text: string): boolean {
  const anchors = new Set<string>();
  let hasAliases = false;
  yaml.visit(document, {
    Value(_key, node) {
      if (node.anchor) anchors.add(node.anchor);
    },
    Alias(_key, alias) {
      hasAliases = true;
      if (anchors.has(alias.source)) return;
      const fix = "Define the anchor first, or put quotes around a value that starts with *.";
      throw syntaxError("This alias has no anchor before it.", file, text, alias.range?.[0] ?? 0, fix);
    },
  });
  return hasAliases;
}

function holdsNothing(source: string): boolean {
  return source.replace(/#.*|^---|^\.\.\./gm, "").trim() === "";
}

export function isJsonFile(file: string): boolean {
  return file.toLowerCase().endsWith(".json");
}

export function parseSettings(text: string, file: string): ParsedSettings {
  const isJson = isJsonFile(file);
  const source = isJson ? jsonAsYaml(text, file) : text.replace(/\r(?!\n)/g, "\n");
  const document = yaml.parseDocument(source, {
    schema: "core",
    customTags: withGoIntegers,
    resolveKnownTags: false,
    merge: true,
    keepSourceTokens: true,
    prettyErrors: false,
    logLevel: "error",
  });
  const isStrayMarker = (error: YAMLError): boolean =>
    error.code === "MULTIPLE_DOCS" && holdsNothing(source.slice(error.pos[0]));
  const error = document.errors.find((candidate) => !isStrayMarker(candidate));
  if (error?.code === "MULTIPLE_DOCS") {
    throw syntaxError("The file holds more than one YAML document.", file, text, error.pos[0], "Remove this `---`.");
  }
  if (error) throw yamlError(error, file, text);
  const hasAliases = checkAliases(document, file, text);
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: -1 });
  } catch (cause) {
    throw new UserError(`This is not valid YAML: ${messageOf(cause)}.`, { code: "file/syntax", at: { file }, cause });
  }
  checkSize(value, file);
  return { text, isJson, root: document.contents, value, hasAliases };
}

export function entryIndex(entries: readonly Entry[], key: string | number): number {
  return entries.findIndex((entry) => yaml.isScalar(entry.key) && String(entry.key.value) === key);
}

/** The deepest node written along the path, with its key if it is in a map, and how many steps led to it. */
export function nearestNode(
  root: ParsedNode | null,
  path: ValuePath,
): { node: ParsedNode | null; key?: ParsedNode; depth: number } {
  let found: ReturnType<typeof nearestNode> = { node: root, depth: 0 };
  for (const step of path) {
    const { node, depth } = found;
    const entry = yaml.isMap(node) ? node.items[entryIndex(node.items, step)] : undefined;
    const item = yaml.isSeq(node) && typeof step === "number" ? node.items[step] : undefined;
    if (entry) found = { node: entry.value, key: entry.key, depth: depth + 1 };
    else if (item) found = { node: item, depth: depth + 1 };
    else break;
  }
  return found;
}
