// The start of a package's plugin. It is bundled into the package, and runs before any SDK is loaded.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { PackageSpec } from "@purlin/schema";
import { holdConsole } from "./console.js";
import { serveOnPublishedSdk } from "./on-published.js";
import { ENGINE_PURLIN, type PackedPlugin } from "./plugin.js";
import { loadReferencedPackages } from "./references.js";

export interface LaunchSettings {
  readonly sdk: "purlin" | "@pulumi/pulumi";
  /** The package's own copy of Purlin's SDK, if it has one, from the launcher's folder. */
  readonly copy?: string;
}

interface PluginExport {
  servePackage(plugin: PackedPlugin): Promise<void>;
}

function readJson<Value>(file: string): Value {
  return JSON.parse(readFileSync(file, "utf8")) as Value;
}

function findPurlin(script: string, { copy }: LaunchSettings): PluginExport {
  const root = copy ? join(dirname(script), copy) : process.env[ENGINE_PURLIN];
  const places = [...(copy ? [] : [script]), ...(root ? [join(root, "package.json")] : [])];
  for (const place of places) {
    const load = createRequire(place);
    try {
      load.resolve("purlin/plugin-v1");
    } catch {
      continue;
    }
    return load("purlin/plugin-v1") as PluginExport;
  }
  throw new Error(
    "This plugin runs on Purlin, which is missing here or too old. Install Purlin in this project, from its repository or a tarball.",
  );
}

async function serve(script: string, settings: LaunchSettings, loadCode: () => unknown): Promise<void> {
  const folder = dirname(script);
  // A release tool may have stamped the version since the schema was written.
  const version = readJson<{ version: string }>(join(folder, "../package.json")).version.replace(/^v/, "");
  const schema = { ...readJson<PackageSpec>(join(folder, "../schema.json")), version };
  const load = async (): Promise<unknown> => {
    loadReferencedPackages(schema, script);
    return loadCode();
  };
  const plugin = { schema, folder, load };
  if (settings.sdk === "purlin") await findPurlin(script, settings).servePackage(plugin);
  else await serveOnPublishedSdk(plugin);
}

export function start(script: string, settings: LaunchSettings, loadCode: () => unknown): void {
  // Packages are looked for from here, and not from the link in node_modules/.bin.
  process.argv[1] = script;
  holdConsole();
  serve(script, settings, loadCode).catch((failure: unknown) => {
    console.error(failure);
    process.exit(1);
  });
}
