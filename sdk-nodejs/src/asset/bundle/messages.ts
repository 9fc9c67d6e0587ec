// esbuild's messages, with advice that names a Bundle's options in place of esbuild's flags.
import { relative, resolve } from "node:path";
import type { Message } from "esbuild";

const MOST_MESSAGES = 10;

/** esbuild's names for the messages about a `require` or `import()` that it cannot follow. */
export const COMPUTED_IMPORTS = ["unsupported-require-call", "unsupported-dynamic-import"];

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^Could not resolve "[^./]/, "Install the package, or list it in the option `external` if the runtime has it."],
  [/^Invalid (version|target)/, 'The option `target` takes a name such as "node22" or "es2022".'],
  [/^Top-level await/, 'Set the option `format` to "esm".'],
  [/^No loader .* "\.node"/, "Native code cannot be bundled. List its package in `external`, and add it with `files`."],
  [/^No loader /, 'Say what such an import gives with the option `loader`, as in { ".html": "text" }.'],
  [
    /will not be bundled because/,
    'Write the name out, or start it with a folder, as in `"./plugins/" + name + ".js"`. Or add its target with `files` or `external`.',
  ],
];

export function isComputedImport({ id }: Message): boolean {
  return COMPUTED_IMPORTS.includes(id);
}

/** Many packages have a computed import that is never reached. */
export function concernsUser(message: Message): boolean {
  return !isComputedImport(message) || !/(^|\/)node_modules\//.test(message.location?.file ?? "");
}

function describe({ text, location }: Message, buildFolder: string, programFolder: string): string {
  const advice = ADVICE.find(([pattern]) => pattern.test(text))?.[1];
  const lines = advice ? `${text}\n  ${advice}` : text;
  if (!location) return lines;
  const file = relative(programFolder, resolve(buildFolder, location.file));
  return `${file}:${location.line}:${location.column + 1}: ${lines}`;
}

/** Paths in the messages start at `buildFolder`, and those in the result at `programFolder`. */
export function describeMessages(messages: readonly Message[], buildFolder: string, programFolder: string): string[] {
  const shown = messages.slice(0, MOST_MESSAGES).map((message) => describe(message, buildFolder, programFolder));
  const more = messages.length - shown.length;
  return more > 0 ? [...shown, `There are ${more} more.`] : shown;
}
