import { didYouMean, isObject } from "@purlin/support";
import { hasMarker } from "../../markers.js";
import type { AssetMap } from "../index.js";

export interface BundleOptions {
  /** The name of the code in the archive. The default is `index.js`, or `index.mjs` for an ES module. */
  fileName?: string;
  /** The default is `cjs`. Top-level await needs `esm`. */
  format?: "cjs" | "esm";
  /** The default is `node`. */
  platform?: "node" | "browser" | "neutral";
  /** What will run the code, such as `node22` or `es2022`. The default is `node20`. */
  target?: string;
  /** Packages that are left out because the runtime has them, such as `@aws-sdk/*`. */
  external?: readonly string[];
  /** Global names, and the JavaScript that replaces each: `{ "process.env.STAGE": '"prod"' }`. */
  define?: Readonly<Record<string, string>>;
  /** What an import of a file with each extension gives: `{ ".html": "text" }`. */
  loader?: Readonly<Record<string, "text" | "json" | "binary" | "base64" | "dataurl">>;
  /** Adds a source map, for `NODE_OPTIONS=--enable-source-maps`. */
  sourceMap?: boolean;
  /** More members of the archive. */
  files?: AssetMap;
}

interface Rule {
  readonly wanted: string;
  readonly accepts: (value: unknown) => boolean;
}

function isText(value: unknown): boolean {
  return typeof value === "string" && value !== "";
}

function isMember(value: unknown): boolean {
  return hasMarker(value, "__pulumiAsset") || hasMarker(value, "__pulumiArchive");
}

function oneOf(...choices: string[]): Rule {
  return { wanted: `one of ${choices.join(", ")}`, accepts: (value) => choices.includes(value as string) };
}

function mapOf({ wanted, accepts }: Rule): Rule {
  return {
    wanted: `an object in which each value is ${wanted}`,
    accepts: (value) => isObject(value) && Object.values(value).every(accepts),
  };
}

const TEXT: Rule = { wanted: "a plain string", accepts: isText };

const RULES: Readonly<Record<keyof BundleOptions, Rule>> = {
  fileName: {
    wanted: "a relative path that stays in the archive, such as handler.js",
    accepts: (value) => isText(value) && !/\\|(^|\/)\.{0,2}(\/|$)/.test(value as string),
  },
  format: oneOf("cjs", "esm"),
  platform: oneOf("node", "browser", "neutral"),
  target: TEXT,
  external: { wanted: "an array of strings", accepts: (value) => Array.isArray(value) && value.every(isText) },
  define: mapOf(TEXT),
  loader: mapOf(oneOf("text", "json", "binary", "base64", "dataurl")),
  sourceMap: { wanted: "true or false", accepts: (value) => typeof value === "boolean" },
  files: mapOf({ wanted: "an asset or an archive", accepts: isMember }),
};

export function problemsWith(options: BundleOptions): string[] {
  if (!isObject(options)) return ["Its options must be an object."];
  return Object.entries(options).flatMap(([name, value]) => {
    if (!Object.hasOwn(RULES, name)) {
      const names = Object.keys(RULES);
      return [`There is no option "${name}". ${didYouMean(name, names) ?? `There are ${names.join(", ")}.`}`];
    }
    const { wanted, accepts } = RULES[name as keyof BundleOptions];
    return value === undefined || accepts(value) ? [] : [`The option "${name}" must be ${wanted}.`];
  });
}
