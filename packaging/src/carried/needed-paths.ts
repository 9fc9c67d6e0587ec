// The files that a provider's code names beside itself. Starting the plugin does not show that one is missing.
import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { portableRelative } from "@purlin/support";
import { UserError } from "../error-codes.js";

const WHOLE_TEXT = /["'`][^"'`$\n]*["'`]/.source;
const OWN_FOLDER = /(?:__dirname|import\.meta\.dirname)/.source;

/** Each captures the texts that make up a path from the module's folder, with what joins them. */
const FORMS: [pattern: RegExp, separator: string][] = [
  [new RegExp(`${OWN_FOLDER}((?:\\s*,\\s*${WHOLE_TEXT}(?=\\s*[,)]))+)`, "g"), "/"],
  [new RegExp(`${OWN_FOLDER}((?:\\s*\\+\\s*${WHOLE_TEXT})+)`, "g"), ""],
  [new RegExp(`\\$\\{${OWN_FOLDER}(\\}[^\`$\\n]*)`, "g"), ""],
  [new RegExp(`URL\\(\\s*(${WHOLE_TEXT})\\s*,\\s*import\\.meta\\.url`, "g"), ""],
  [/require\.resolve\(\s*(["'`]\.\.?\/[^"'`$\n]*["'`])/g, ""],
];
/** A bundler does not follow a `require` that the module made itself. */
const OWN_REQUIRE: (typeof FORMS)[number] = [/\brequire\(\s*(["'`]\.\.?\/[^"'`$\n]*["'`])/g, ""];
const ADDED_EXTENSIONS = ["", ".js", ".json"];

function textsIn(captured: string): string[] {
  if (captured.startsWith("}")) return [captured.slice(1)];
  return Array.from(captured.matchAll(new RegExp(WHOLE_TEXT, "g")), ([text]) => text.slice(1, -1));
}

/** The files and folders on disk that the module spells out. */
export function neededPaths(module: string, code: string): string[] {
  const forms = /\brequire = .*createRequire/.test(code) ? [...FORMS, OWN_REQUIRE] : FORMS;
  const paths = forms.flatMap(([pattern, separator]) => {
    return Array.from(code.matchAll(pattern), ([, texts]) =>
      join(dirname(module), textsIn(texts!).join(separator), "."),
    );
  });
  const found = paths.flatMap((path) => ADDED_EXTENSIONS.map((ending) => path + ending).find(existsSync) ?? []);
  return found.filter((path) => !module.startsWith(join(path, sep)));
}

/** `packed` are paths from `folder`. A hidden file, such as .env, is taken to be for the author's machine alone. */
export function checkNeededArePacked(folder: string, needed: Iterable<string>, packed: readonly string[]): void {
  for (const file of needed) {
    const path = portableRelative(folder, file);
    const isHidden = /(^|\/)\.[^./]/.test(path);
    if (isHidden || packed.some((other) => other === path || other.startsWith(`${path}/`))) continue;
    throw new UserError(`The provider's code uses ${path}, which would not be in the package.`, {
      code: "provider/bundle",
      at: { file },
      fix: 'List it under "files" in package.json. It must lie in the provider\'s folder, and cannot be a link.',
    });
  }
}
