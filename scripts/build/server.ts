// Builds server/dist, which is the package `purlin-server`: `npm pack ./server/dist` makes its tarball.
import { copyFileSync, cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../workspaces.js";
import { licencesOf } from "./libraries.js";

/** Node before 20.19 cannot `require` them, so they are bundled with our own code. */
const ES_MODULES_ONLY = ["jose", "openid-client"];

const folder = join(root, "server");
const dist = join(folder, "dist");

type Manifest = Readonly<Record<"version" | "license" | "description", string>> &
  Readonly<Record<"engines" | "dependencies", Record<string, string>>>;

function manifestIn(path: string): Manifest {
  return JSON.parse(readFileSync(join(path, "package.json"), "utf8")) as Manifest;
}

export async function buildServer(): Promise<void> {
  // An install from git has only the root's dependencies, and needs no server.
  if (!existsSync(join(folder, "node_modules"))) return;
  const { version, license, engines } = manifestIn(root);
  const { description, dependencies } = manifestIn(folder);
  const isInstalled = ([name]: [string, string]): boolean =>
    !name.startsWith("@purlin/") && !ES_MODULES_ONLY.includes(name);
  const installed = Object.fromEntries(Object.entries(dependencies).filter(isInstalled));
  const { metafile } = await build({
    entryPoints: [join(folder, "src/index.ts")],
    outfile: join(dist, "index.js"),
    absWorkingDir: root,
    bundle: true,
    platform: "node",
    target: "node20",
    external: Object.keys(installed),
    metafile: true,
    logLevel: "error",
  });
  const manifest = {
    name: "purlin-server",
    version,
    description,
    license,
    engines,
    main: "index.js",
    dependencies: installed,
  };
  writeFileSync(join(dist, "package.json"), `${JSON.stringify(manifest, undefined, 2)}\n`);
  copyFileSync(join(root, "LICENSE"), join(dist, "LICENSE"));
  copyFileSync(join(folder, "README.md"), join(dist, "README.md"));
  // The console reads these from beside its code.
  for (const name of ["templates", "assets"]) {
    cpSync(join(folder, "src/console", name), join(dist, name), { recursive: true });
  }
  const notices = [...licencesOf(metafile)].map(([name, text]) => `${name}\n\n${text.toString()}`);
  writeFileSync(join(dist, "THIRD-PARTY-NOTICES"), notices.join("\n\n"));
}
