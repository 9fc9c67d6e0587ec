// Turns one TypeScript or ES module into a CommonJS generator function that yields each specifier it imports.
// The loader can then drive it with or without waiting, so `require`, `import` and top-level await share one registry.
import type * as Esbuild from "esbuild";
import { UserError } from "../error-codes.js";
import { rewriteImports } from "./rewrite-imports.js";
import { wrapAsyncBody } from "./top-level-await.js";

export interface TransformSettings {
  readonly loader: "js" | "ts" | "tsx";
  /** As in an ES module. Otherwise an import runs where it stands, as in what `tsc` emits for CommonJS. */
  readonly hoistImports: boolean;
  readonly compilerOptions: Readonly<Record<string, unknown>>;
}

export interface Transformed {
  readonly code: string;
  readonly map: string;
  readonly hasTopLevelAwait: boolean;
}

// The inner function lets a module declare its own `__dirname` or `require`.
const BANNER = 'return (exports, require, module, __filename, __dirname, __purlin) => function* () { "use strict";';

function isTransformFailure(error: unknown): error is Esbuild.TransformFailure {
  return error instanceof Error && "errors" in error;
}

function toCommonJs(source: string, options: Esbuild.TransformOptions, lastStatement = ""): Esbuild.TransformResult {
  return (require("esbuild") as typeof Esbuild).transformSync(source, {
    ...options,
    format: "cjs",
    sourcemap: "external",
    supported: { "dynamic-import": false },
    banner: BANNER,
    footer: `${lastStatement}}`,
  });
}

function compile(source: string, settings: TransformSettings): Transformed {
  const options: Esbuild.TransformOptions = {
    target: `node${process.versions.node}`,
    sourcesContent: false,
    legalComments: "none",
    charset: "utf8",
    logLevel: "silent",
  };
  const firstPass: Esbuild.TransformOptions = {
    ...options,
    loader: settings.loader,
    tsconfigRaw: { compilerOptions: settings.compilerOptions },
    define: { "import.meta": "__purlin.meta" },
  };
  try {
    const { code, map } = toCommonJs(source, firstPass);
    return {
      code: rewriteImports(code, map, settings.hoistImports ? undefined : source),
      map,
      hasTopLevelAwait: false,
    };
  } catch (error) {
    if (!isTransformFailure(error) || !error.errors.some(({ text }) => text.startsWith("Top-level await"))) throw error;
  }
  const { code, map } = toCommonJs(wrapAsyncBody(source, firstPass), options, "return __purlin.body();");
  return { code: rewriteImports(code, map), map, hasTopLevelAwait: true };
}

/** `shownAs` names the file in a syntax error. */
export function transform(source: string, shownAs: string, settings: TransformSettings): Transformed {
  try {
    return compile(source.replace(/^#!/, "//"), settings);
  } catch (error) {
    const [first] = isTransformFailure(error) ? error.errors : [];
    if (!first) throw error;
    const position = first.location && { line: first.location.line, column: first.location.column + 1 };
    throw new UserError(first.text, { code: "program/syntax", at: { file: shownAs, ...position } });
  }
}
