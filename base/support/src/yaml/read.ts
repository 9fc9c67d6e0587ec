import type { ParsedNode } from "yaml";
import { checkJson } from "../json-syntax.js";
import { MEGABYTE, tooManyBytes, tooManyValues, type InputLimits } from "../limits.js";
import { positionAt } from "../line-index.js";
import { composeTree } from "./compose.js";
import { skimForLimits } from "./skim.js";
import { YamlSource } from "./source.js";
import { ValueBuilder } from "./values.js";

export interface YamlDocument {
  /** Its ranges are offsets into the text that was given. */
  readonly root: ParsedNode | null;
  /** With aliases and merges resolved. `null` for an empty file. */
  readonly value: unknown;
  readonly hasAliases: boolean;
}

export interface YamlOptions {
  /** JSON may have comments and repeated keys. */
  readonly isJson?: boolean;
  /** Later documents are passed over, as go-yaml does, unless they set one of these. Without it, none is allowed. */
  readonly settingKeys?: readonly string[];
}

/** The library reads a shorter text at once. */
const SHORTEST_SKIMMED = 100_000;

function checkLineCount({ text, limits, at }: YamlSource): void {
  let lines = 0;
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) {
    if (++lines > limits.values) throw tooManyValues(limits.values, at(end));
  }
}

/** JSON is YAML, once it is known to be valid and its comments are blanked. No offset moves. */
function jsonAsYaml(text: string, file: string, limits: InputLimits): string {
  const pieces: string[] = [];
  let copied = 0;
  const onComment = (offset: number, length: number): void => {
    pieces.push(text.slice(copied, offset), " ".repeat(length));
    copied = offset + length;
  };
  const source = { file, code: "file/syntax", ...limits };
  checkJson(text, source, { allowTrailingComma: true, allowEmptyContent: true }, onComment);
  return (pieces.join("") + text.slice(copied)).replace(/[\t\r\n]/g, " ");
}

/** Throws a `UserError` for text that is not valid, or is past a limit. */
export function readYaml(
  text: string,
  file: string,
  limits: InputLimits,
  { isJson = false, settingKeys }: YamlOptions = {},
): YamlDocument {
  if (text.length > limits.megabytes * MEGABYTE) throw tooManyBytes(limits.megabytes, { file });
  const asYaml = isJson ? jsonAsYaml(text, file, limits) : text.replace(/\r(?!\n)/g, "\n");
  const source = new YamlSource(asYaml, limits, (offset) => ({ file, ...positionAt(text, offset) }));
  checkLineCount(source);
  if (text.length >= SHORTEST_SKIMMED) skimForLimits(source);
  const root = composeTree(source, settingKeys);
  const builder = new ValueBuilder(source, isJson);
  const value = builder.build(root);
  return { root, value, hasAliases: builder.hasAliases };
}
