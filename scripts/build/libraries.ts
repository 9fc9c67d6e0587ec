// Libraries that are shipped inside the package, each as one file with its licences beside it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Metafile } from "esbuild";
import { root } from "../workspaces.js";
import type { Output } from "./output.js";

/** Their npm packages are megabytes, of which we run a small part. */
const TOO_LARGE = [
  "@dagrejs/dagre",
  "handlebars",
  "handlebars/runtime",
  "openpgp",
  "prettier/plugins/babel",
  "prettier/plugins/estree",
  "prettier/standalone",
];
/** Jest, and Node before 20.19, cannot `require` them. */
const ES_MODULES_ONLY = ["cli-truncate", "p-limit", "string-width"];
/** Only authors of providers need it, and it would bring five more packages. */
const FOR_AUTHORS = ["npm-packlist"];
/** Few schemas need it, and the default install has no room for it. */
const SELDOM_USED = ["re2js"];
/** Every command loads them, which from their many small files takes four times as long. */
const AT_EVERY_START = ["yaml"];
const SHIPPED = [...TOO_LARGE, ...FOR_AUTHORS, ...SELDOM_USED, ...ES_MODULES_ONLY, ...AT_EVERY_START];

const LICENCE_FILE = /^(licen[cs]e|third-party-notices)/i;
const PACKAGE_FOLDER = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

/** The path under dist/ of a library that is shipped. */
export function shippedFile(specifier: string): string | undefined {
  return SHIPPED.includes(specifier) ? `libraries/${specifier.replace("@", "")}.built.js` : undefined;
}

/** The licence files of the packages in a bundle, by `PACKAGE/FILE`. */
export function licencesOf({ inputs }: Metafile): Map<string, Buffer> {
  const licences = new Map<string, Buffer>();
  const packages = new Map<string, string>();
  for (const input of Object.keys(inputs)) {
    const [folder, name] = PACKAGE_FOLDER.exec(input) ?? [];
    if (folder && name) packages.set(name, join(root, folder));
  }
  for (const [name, folder] of packages) {
    for (const file of readdirSync(folder).filter((candidate) => LICENCE_FILE.test(candidate))) {
      licences.set(`${name}/${file}`, readFileSync(join(folder, file)));
    }
  }
  return licences;
}

async function ship(output: Output, specifier: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `module.exports = require("${specifier}");`, resolveDir: root },
    absWorkingDir: root,
    bundle: true,
    platform: "node",
    minify: true,
    metafile: true,
    write: false,
    logLevel: "error",
  });
  output.set(shippedFile(specifier)!, Buffer.from(outputFiles[0]!.contents));
  for (const [name, text] of licencesOf(metafile)) output.set(`libraries/licences/${name}`, text);
}

export async function shipLibraries(output: Output): Promise<void> {
  await Promise.all(SHIPPED.map((specifier) => ship(output, specifier)));
}
