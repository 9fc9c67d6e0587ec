import { join, relative } from "node:path";
import { isUserError, messageOf, positionAt } from "@purlin/support";
import type * as GetTsconfig from "get-tsconfig";
import type * as Jsonc from "jsonc-parser";
import { UserError } from "../error-codes.js";
import { ancestors, isFile, isInside, readText } from "../files.js";

export interface Tsconfig extends GetTsconfig.TsConfigResult {
  /** The options that the file itself sets, without those that it inherits or that others imply. */
  readonly ownOptions: Readonly<Record<string, unknown>>;
  /** Where `paths` and `baseUrl` send a specifier. */
  readonly matchPaths: (specifier: string) => string[];
}

/** The nearest `tsconfig.json`, up to the project's folder for a folder inside it. */
export function findTsconfig(folder: string, projectDir: string): string | undefined {
  const isInProject = isInside(projectDir, folder);
  return ancestors(folder)
    .filter((candidate) => !isInProject || isInside(projectDir, candidate))
    .map((candidate) => join(candidate, "tsconfig.json"))
    .find(isFile);
}

function parseStrictly(path: string, shownAs: string): { compilerOptions?: Record<string, unknown> } {
  const { parse, printParseErrorCode } = require("jsonc-parser") as typeof Jsonc;
  const text = readText(path);
  const errors: Jsonc.ParseError[] = [];
  const parsed: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [first] = errors;
  if (!first && typeof parsed === "object" && !Array.isArray(parsed)) return parsed as object;
  throw new UserError(`The file is not a valid JSON object${first ? ` (${printParseErrorCode(first.error)})` : ""}.`, {
    code: "program/tsconfig",
    at: { file: shownAs, ...positionAt(text, first?.offset ?? 0) },
  });
}

/**
 * `get-tsconfig` takes a broken or UTF-16 file for an empty one, which would drop settings without a word.
 * It looks in its cache before each read, so this one reads for it.
 */
class StrictReader extends Map<string, string> {
  /** The library replaces what a read throws with an error that has no position. */
  failure: unknown;

  constructor(private readonly projectDir: string) {
    super();
  }

  override get(key: string): string | undefined {
    const file = /^readFileSync:(.*):utf8$/s.exec(key)?.[1];
    try {
      return file ? JSON.stringify(parseStrictly(file, relative(this.projectDir, file))) : super.get(key);
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}

export function readTsconfig(path: string, projectDir: string): Tsconfig {
  const shownAs = relative(projectDir, path);
  if (!isFile(path)) {
    throw new UserError(`The runtime option "tsconfig" names ${shownAs}, which does not exist.`, {
      code: "program/tsconfig",
      fix: "Correct the path in Pulumi.yaml. It starts at the program's folder.",
    });
  }
  const ownOptions = parseStrictly(path, shownAs).compilerOptions ?? {};
  const { createPathsMatcher, parseTsconfig } = require("get-tsconfig") as typeof GetTsconfig;
  const reader = new StrictReader(projectDir);
  try {
    const config = parseTsconfig(path, reader);
    return { path, config, ownOptions, matchPaths: createPathsMatcher({ path, config }) ?? (() => []) };
  } catch (error) {
    if (isUserError(reader.failure)) throw reader.failure;
    throw new UserError(messageOf(error), { code: "program/tsconfig", at: { file: shownAs } });
  }
}
