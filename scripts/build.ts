// Builds dist/ with nothing but the root's own dependencies, so that `npm install git+...` can run it.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { filesUnder, isTestFile, root, workspaces, workspaceScripts } from "./workspaces.js";

/** File contents by their path under dist/, with forward slashes. */
type Output = Map<string, Buffer>;

const SDK_TYPES = "sdk-nodejs/src/index.d.ts";
const SYSTEM_SDK = "generated/system";

/** A `prebuild*.ts` script exports `prebuild`, which writes `*.built.js` files beside the source. */
async function runPrebuildScripts(): Promise<void> {
  for (const script of workspaceScripts("prebuild")) {
    const { prebuild } = require(script) as { prebuild: () => void | Promise<void> };
    await prebuild();
  }
}

function collect(output: Output, from: string, to: string, wanted: (name: string) => boolean): void {
  for (const name of filesUnder(from).filter(wanted)) {
    output.set(posix.join(to, name.replaceAll(sep, "/")), readFileSync(join(from, name)));
  }
}

function compile(output: Output): void {
  const tsc = join(dirname(require.resolve("typescript/package.json")), "bin", "tsc");
  const { status } = spawnSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
  if (status !== 0) throw new Error("The TypeScript compiler failed.");
  // The compiler keeps its output between builds, also that of files which are gone.
  const hasSource = (name: string): boolean => existsSync(join(root, name.replace(/\.(js|d\.ts)$/, ".ts")));
  collect(output, join(root, "node_modules/.cache/purlin-build"), "", hasSource);
}

function copyAssets(output: Output): void {
  for (const workspace of workspaces) {
    const isAsset = (name: string): boolean => !name.endsWith(".ts") && !isTestFile(name);
    collect(output, join(root, workspace, "src"), `${workspace}/src`, isAsset);
    collect(output, join(root, workspace, "templates"), `${workspace}/templates`, () => true);
  }
  collect(output, join(root, SYSTEM_SDK), SYSTEM_SDK, (name) => /\.(js|d\.ts)$/.test(name));
}

/** The SDK's root loads these on first use. Its source cannot name their types, as one is in a later workspace. */
function declareLazyNamespaces(output: Output): void {
  const namespaces = {
    automation: "../../automation/src/api/index.js",
    dynamic: "./dynamic/index.js",
    provider: "./provider/index.js",
  };
  const lines = Object.entries(namespaces).map(([name, path]) => `export * as ${name} from "${path}";\n`);
  output.set(SDK_TYPES, Buffer.from(String(output.get(SDK_TYPES) ?? "") + lines.join("")));
}

function relativeSpecifier(from: string, to: string): string {
  const path = posix.relative(posix.dirname(from), to);
  return path.startsWith(".") ? path : `./${path}`;
}

/** The workspaces are not published, so imports between them become relative. */
function linkWorkspaces(output: Output, file: string, text: string): string {
  if (file.startsWith(SYSTEM_SDK)) {
    const sdk = relativeSpecifier(file, "sdk-nodejs/src/index.js");
    return text.replace(/(require\(|from |import\()"purlin"/g, `$1"${sdk}"`);
  }
  const specifiers = /(require\(|from |import\(|import )"@purlin\/([\w-]+)([^"]*)"/g;
  return text.replace(specifiers, (whole, lead: string, workspace: string, subpath: string) => {
    const base = `${workspace}/src${subpath.replace(/\.js$/, "")}`;
    const target = [`${base}.js`, `${base}/index.js`].find((candidate) => output.has(candidate));
    return target ? `${lead}"${relativeSpecifier(file, target)}"` : whole;
  });
}

/** Touches only what changed, so that a running test never sees a half-built package. */
function publish(output: Output): void {
  const dist = join(root, "dist");
  for (const [file, raw] of output) {
    const isCode = /\.(js|d\.ts)$/.test(file) && !file.includes("/templates/");
    const bytes = isCode ? Buffer.from(linkWorkspaces(output, file, raw.toString())) : raw;
    const path = join(dist, file);
    if (existsSync(path) && readFileSync(path).equals(bytes)) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes, { mode: bytes.toString("latin1", 0, 2) === "#!" ? 0o755 : 0o644 });
  }
  for (const file of filesUnder(dist)) {
    if (!output.has(file.replaceAll(sep, "/"))) rmSync(join(dist, file));
  }
}

async function build(): Promise<void> {
  await runPrebuildScripts();
  const output: Output = new Map();
  compile(output);
  declareLazyNamespaces(output);
  copyAssets(output);
  publish(output);
}

void build();
