import { join, relative } from "node:path";
import { ancestors, isUserError, messageOf, positionAt } from "@purlin/support";
import type * as GetTsconfig from "get-tsconfig";
import type * as Jsonc from "jsonc-parser";
import { UserError } from "../error-codes.js";
import { isFile, isInside, readText } from "../files.js";

/** The `ts-node` section. */
export interface TsNodeSettings {
  readonly compilerOptions?: Readonly<Record<string, unknown>>;
  readonly transpileOnly?: boolean;
  readonly typeCheck?: boolean;
  readonly swc?: boolean;
  readonly transpiler?: unknown;
  readonly logError?: boolean;
  readonly ignoreDiagnostics?: unknown;
  readonly files?: boolean;
  readonly preferTsExts?: boolean;
  readonly require?: string | readonly string[];
  readonly moduleTypes?: object;
}

interface TsconfigFile {
  readonly compilerOptions?: Record<string, unknown>;
  readonly "ts-node"?: TsNodeSettings;
}

export interface Tsconfig extends GetTsconfig.TsConfigResult {
  /** The options that the file itself sets, without those that it inherits or that others imply. */
  readonly ownOptions: Readonly<Record<string, unknown>>;
  /** Those that it sets or inherits. `config` also has those that they imply. */
  readonly givenOptions: Readonly<Record<string, unknown>>;
  readonly tsNode: TsNodeSettings;
  readonly includes: (file: string) => boolean;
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

function parseStrictly(path: string, shownAs: string): TsconfigFile {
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
  /** From the file that extends others to the first base. */
  readonly files: TsconfigFile[] = [];

  constructor(private readonly projectDir: string) {
    super();
  }

  override get(key: string): string | undefined {
    const file = /^readFileSync:(.*):utf8$/s.exec(key)?.[1];
    if (!file) return super.get(key);
    try {
      this.files.push(parseStrictly(file, relative(this.projectDir, file)));
      return JSON.stringify(this.files.at(-1));
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}

function describe(path: string, config: GetTsconfig.TsConfigJsonResolved, files: readonly TsconfigFile[]): Tsconfig {
  const { createFilesMatcher, createPathsMatcher } = require("get-tsconfig") as typeof GetTsconfig;
  const givenNames = new Set(files.flatMap(({ compilerOptions }) => Object.keys(compilerOptions ?? {})));
  const given = Object.entries(config.compilerOptions ?? {}).filter(([name]) => givenNames.has(name));
  let matchFile: GetTsconfig.FileMatcher | undefined;
  return {
    path,
    config,
    ownOptions: files[0]?.compilerOptions ?? {},
    givenOptions: Object.fromEntries(given),
    tsNode: Object.assign({}, ...files.map((file) => file["ts-node"]).reverse()) as TsNodeSettings,
    includes: (file) => (matchFile ??= createFilesMatcher({ path, config }))(file) !== undefined,
    matchPaths: createPathsMatcher({ path, config }) ?? (() => []),
  };
}

export function readTsconfig(path: string, projectDir: string): Tsconfig {
  const shownAs = relative(projectDir, path);
  if (!isFile(path)) {
    throw new UserError(`The runtime option "tsconfig" names ${shownAs}, which does not exist.`, {
      code: "program/tsconfig",
      fix: "Correct the path in Pulumi.yaml. It starts at the program's folder.",
    });
  }
  const { parseTsconfig } = require("get-tsconfig") as typeof GetTsconfig;
  const reader = new StrictReader(projectDir);
  try {
    return describe(path, parseTsconfig(path, reader), reader.files);
  } catch (error) {
    if (isUserError(reader.failure)) throw reader.failure;
    throw new UserError(messageOf(error), { code: "program/tsconfig", at: { file: shownAs } });
  }
}
