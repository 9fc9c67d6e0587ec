import { badOption, readOptions, type OptionsOf } from "../options.js";

const RULES = {
  typescript: "boolean",
  typecheck: "boolean",
  tsconfig: "string",
  nodeargs: "string",
  packagemanager: ["auto", "npm", "yarn", "pnpm", "bun"],
  production: "boolean",
  sdk: ["purlin", "pulumi"],
} as const;

export type NodeOptions = OptionsOf<typeof RULES>;

const STRIPS_TYPES = /(^|=)(tsx|@swc-node\/register|esbuild-register|ts-node\/\w+\/transpile-only)([./]|$)/;
const WORD = /(?:[^\s"'\\]|\\.|"(?:[^"\\]|\\.)*"|'[^']*')+/gs;
const QUOTING = /\\(.)|"((?:[^"\\]|\\.)*)"|'([^']*)'/gs;

function unquote(_whole: string, escaped?: string, double?: string, single?: string): string {
  return escaped ?? single ?? double!.replace(/\\(.)/gs, "$1");
}

/** Splits `nodeargs` into words as a shell does, but expands nothing. */
export function nodeArguments({ nodeargs = "" }: NodeOptions): string[] {
  if (nodeargs.replace(WORD, "").trim()) throw badOption('The runtime option "nodeargs" has an unclosed quote.');
  return (nodeargs.match(WORD) ?? []).map((word) => word.replace(QUOTING, unquote));
}

/** Under Pulumi, a loader in `nodeargs` that only strips types takes the place of ts-node and its check. */
export function wantsTypeCheck(options: NodeOptions): boolean {
  const stripsTypes = (word: string): boolean => STRIPS_TYPES.test(word);
  return options.typescript !== false && options.typecheck !== false && !nodeArguments(options).some(stripsTypes);
}

export function readNodeOptions(given: Readonly<Record<string, unknown>> | undefined): NodeOptions {
  const options = readOptions(RULES, given);
  nodeArguments(options);
  return options;
}
