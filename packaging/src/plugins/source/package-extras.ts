// What turns a provider's SDK into an npm package that needs nothing else.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { UserError } from "../../error-codes.js";
import type { Inference } from "../../inference/infer.js";
import { entryOf, manifestOf, type ProviderManifest } from "../../inference/folder.js";
import type { PackageExtras, PackageFile } from "../../packages/source.js";
import { bundleProvider } from "./bundle.js";

const PROVIDER_FOLDER = "_provider";
const SDK_NAMES = ["purlin", "@pulumi/pulumi"];
const LOCAL_RANGE = /^(workspace:|file:|link:|portal:|catalog:|\.|\/)/;
const DOCUMENT = /^(readme\.md|(licen[cs]e|notice)(\.md|\.txt)?)$/i;
const CODE_FILE = /\.[cm]?[jt]sx?$/;

/** A user's installer cannot fetch a package of the author's workspace, so those are bundled. */
function fromRegistry(ranges: ProviderManifest["dependencies"]): Record<string, string> {
  const entries = Object.entries(ranges ?? {});
  return Object.fromEntries(entries.filter(([name, range]) => !SDK_NAMES.includes(name) && !LOCAL_RANGE.test(range)));
}

function packagedPath(folder: string, path: string): string {
  return posix.join(PROVIDER_FOLDER, relative(folder, path).replaceAll(sep, "/"));
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => !name.startsWith(".") && name !== "node_modules");
  return names.sort().flatMap((name) => filesAt(join(path, name)));
}

/** Files that the code reads when it runs, which `files` in package.json lists. */
function dataFiles(folder: string, { files = [] }: ProviderManifest): [string, PackageFile][] {
  return files.flatMap((listed) => {
    const path = join(folder, listed);
    if (!statSync(path, { throwIfNoEntry: false }) || relative(folder, path).startsWith("..")) {
      throw new UserError(`"files" lists ${listed}, which is not a file or folder of the provider.`, {
        code: "provider/bad-manifest",
        at: { file: join(folder, "package.json") },
        fix: "List paths inside the provider's folder. Patterns are not supported.",
      });
    }
    const wanted = filesAt(path).filter((file) => !CODE_FILE.test(file));
    return wanted.map((file): [string, PackageFile] => {
      const executable = (statSync(file).mode & 0o100) !== 0;
      return [packagedPath(folder, file), { content: readFileSync(file), executable }];
    });
  });
}

/** The README and the legal texts, which npm too packs whatever `files` says. */
function documents(folder: string): [string, PackageFile][] {
  const names = readdirSync(folder).filter((name) => DOCUMENT.test(name) && statSync(join(folder, name)).isFile());
  return names.sort().map((name) => {
    const path = name.toLowerCase() === "readme.md" ? "README.md" : name;
    return [path, { content: readFileSync(join(folder, name)) }];
  });
}

export async function providerExtras(
  folder: string,
  inference: Pick<Inference, "form" | "schema">,
): Promise<PackageExtras> {
  const manifest = manifestOf(folder);
  const entry = entryOf(folder);
  const sections = {
    dependencies: fromRegistry(manifest.dependencies),
    optionalDependencies: fromRegistry(manifest.optionalDependencies),
    peerDependencies: fromRegistry(manifest.peerDependencies),
  };
  const external = Object.values(sections).flatMap((ranges) => Object.keys(ranges));
  const { extension, code } = await bundleProvider({ folder, entry, manifest, inference, external });
  // It stands where the entry did, so that paths from there to data files hold.
  const script = packagedPath(folder, join(dirname(entry), `plugin${extension}`));
  const needed = Object.entries(sections).filter(([, ranges]) => Object.keys(ranges).length > 0);
  return {
    files: new Map([
      ...documents(folder),
      ...dataFiles(folder, manifest),
      [script, { content: code, executable: true }],
    ]),
    manifest: { ...Object.fromEntries(needed), bin: { [`pulumi-resource-${inference.schema.name}`]: script } },
  };
}
