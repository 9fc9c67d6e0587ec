// Most project and stack files are only maps of words. Loading the YAML library is a third of a short command.
import type { JsonObject } from "../json.js";

const ENTRY = /^( *)([A-Za-z][\w.:/-]{0,200}):(?: +([A-Za-z][ -~]*))?$/;
const BLANK_OR_COMMENT = /^ *(#[ -~]*)?$/;
const KEYWORD = /^(true|false|null)$/i;
const NOT_ONE_TEXT = /#|: |:$/;
const LONGEST_FILE = 100_000;
const DEEPEST_NESTING = 10;

interface Level {
  readonly indent: number;
  readonly map: JsonObject;
}

function scalar(text: string): string | boolean | undefined {
  if (text === "true" || text === "false") return text === "true";
  return KEYWORD.test(text) || NOT_ONE_TEXT.test(text) ? undefined : text;
}

/** The value of a file that holds only nested `key: text` lines. Anything else, right or wrong, gives `undefined`. */
export function readPlainYaml(text: string): JsonObject | undefined {
  if (text.length > LONGEST_FILE) return undefined;
  const root: JsonObject = {};
  const levels: Level[] = [{ indent: 0, map: root }];
  let opened: JsonObject | undefined;
  for (const line of text.split(/\r?\n/)) {
    if (BLANK_OR_COMMENT.test(line)) continue;
    const [, spaces = "", key, written] = ENTRY.exec(line.replace(/(?<! ) +$/, "")) ?? [];
    if (key === undefined || KEYWORD.test(key) || key.endsWith(":")) return undefined;
    const indent = spaces.length;
    if (opened) {
      if (indent <= levels.at(-1)!.indent || levels.length > DEEPEST_NESTING) return undefined;
      levels.push({ indent, map: opened });
    }
    while (indent < levels.at(-1)!.indent) levels.pop();
    const level = levels.at(-1)!;
    opened = written === undefined ? {} : undefined;
    const value = opened ?? scalar(written!);
    if (value === undefined || indent !== level.indent || Object.hasOwn(level.map, key)) return undefined;
    level.map[key] = value;
  }
  return opened ? undefined : root;
}
