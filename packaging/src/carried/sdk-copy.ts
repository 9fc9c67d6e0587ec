// A small copy of Purlin's SDK, for a plugin that must run where Purlin is not installed.
import { readdirSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { packagePath, packageVersion } from "@purlin/support";
import { build, version as esbuildVersion, type Metafile, type Plugin } from "esbuild";
import { UserError } from "../error-codes.js";
import { manifestText } from "../packages/package-manifest.js";
import type { PackageFile } from "../packages/source.js";
import { readPackageFile } from "./author-files.js";

export const SYSTEM_PLUGIN = "dist/entries/src/bin/system-plugin.js";

const BUNDLE = "dist/sdk.js";
/** They run programs and stacks, which takes the whole of Purlin. */
const LEFT_OUT = /\/(automation|policy|testing|host-v1|cmd\/[\w-]+|inference\/index)\.js$/;
/** Loaded only by those, by `asset.Bundle`, or by parts of gRPC that we never use. */
const UNUSED_LIBRARIES = ["esbuild", "typescript", "ts-morph", "@grpc/proto-loader"];
const LICENCE_FILE = /^(licen[cs]e|notice)/i;

function exportsOfPurlin(): [subpath: string, file: string][] {
  const manifest = require(packagePath("package.json")) as { exports: Record<string, string> };
  return Object.entries(manifest.exports).filter(([, file]) => file.endsWith(".js"));
}

function checkImports(imports: Iterable<string>): void {
  const exported = new Map(exportsOfPurlin());
  for (const specifier of imports) {
    if (!LEFT_OUT.test(exported.get(specifier.replace(/^(purlin|@pulumi\/pulumi)/, ".")) ?? "")) continue;
    throw new UserError(`The provider imports ${specifier}, which cannot run where Purlin is not installed.`, {
      code: "provider/bundle",
      fix: "Make the package with --runtime purlin.",
    });
  }
}

const leavingOut: Plugin = {
  name: "left-out",
  setup(bundler) {
    bundler.onResolve({ filter: LEFT_OUT }, ({ path, importer }) => {
      return /[\\/]entries[\\/]src[\\/]/.test(importer) ? { path, external: true } : undefined;
    });
  },
};

function licences({ inputs }: Metafile): [string, PackageFile][] {
  const folders = new Map([["purlin", packagePath()]]);
  for (const input of Object.keys(inputs)) {
    const [folder, name] =
      /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? /^\.\.\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
    if (folder && name) folders.set(name, resolve(packagePath(), folder));
  }
  return [...folders].flatMap(([name, folder]) => {
    const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
    return files.map((file): [string, PackageFile] => [
      `licences/${name}/${file}`,
      readPackageFile(join(folder, file)),
    ]);
  });
}

/** It has the layout of the real package, and each entry leads into one bundle. `imports` are the provider's. */
export async function sdkCopy(imports: ReadonlySet<string>): Promise<Map<string, PackageFile>> {
  checkImports(imports);
  const kept = exportsOfPurlin().filter(([, file]) => !LEFT_OUT.test(file));
  const entries = new Set(kept.map(([, file]) => posix.normalize(file)));
  if (imports.has("purlin/system")) entries.add(SYSTEM_PLUGIN);
  const table = [...entries].map((file) => `exports[${JSON.stringify(file)}] = () => require("./${file}");`);
  const { outputFiles, metafile } = await build({
    stdin: { contents: table.join("\n"), resolveDir: packagePath() },
    absWorkingDir: packagePath(),
    bundle: true,
    platform: "node",
    // The CommonJS form of jsonc-parser loads its parts in a way that no bundler follows.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    external: UNUSED_LIBRARIES,
    // Names stay, because components are known by the name of their base class.
    minifyWhitespace: true,
    keepNames: true,
    lineLimit: 200,
    metafile: true,
    write: false,
    logLevel: "silent",
    plugins: [leavingOut],
  });
  const manifest = {
    name: "purlin",
    version: packageVersion(),
    type: "commonjs",
    exports: { ...Object.fromEntries(kept), "./package.json": "./package.json" },
  };
  const files = new Map<string, PackageFile>(licences(metafile));
  files.set("package.json", { content: manifestText(manifest) });
  files.set(BUNDLE, { content: outputFiles[0]!.text });
  for (const file of entries) {
    const bundle = posix.relative(posix.dirname(file), BUNDLE);
    files.set(file, { content: `module.exports = require("${bundle}")[${JSON.stringify(file)}]();\n` });
  }
  return files;
}

/** What the copy needs installed for this code of a provider. esbuild is a native program, and large. */
export function librariesFor(code: string): Record<string, string> {
  return /\.Bundle\b/.test(code) ? { esbuild: esbuildVersion } : {};
}
