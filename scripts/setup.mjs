// @ts-check
// Installs and builds. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const PNPM = "pnpm@10.34.10";
const root = dirname(dirname(fileURLToPath(import.meta.url)));
const installStamp = join(root, "node_modules", ".purlin-installed");
const buildStamp = join(root, "node_modules", ".purlin-built");

/** @param {string} command @param {string[]} args @returns {void} */
function run(command, args) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: "inherit", shell: process.platform === "win32" });
  if (status !== 0) {
    console.error(`Setup stopped: \`${command} ${args.join(" ")}\` failed.`);
    process.exit(status ?? 1);
  }
}

/** The newest change to a file, or to anything in a folder. @param {string} path @returns {number} */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const names = readdirSync(path).filter((name) => name !== "node_modules" && name !== "dist");
  return Math.max(stats.mtimeMs, ...names.map((name) => changedAt(join(path, name))));
}

const always = !process.argv.includes("--if-needed");

if (always || changedAt(join(root, "pnpm-lock.yaml")) > changedAt(installStamp)) {
  const flags = ["--frozen-lockfile", "--ignore-scripts", "--config.confirmModulesPurge=false"];
  run("npx", ["--yes", PNPM, "install", "--reporter=append-only", "--loglevel=warn", ...flags]);
  writeFileSync(installStamp, "");
}

const isInput = (/** @type {string} */ name) => !/^(\.|(node_modules|dist|docs|examples|test)$)|\.md$/.test(name);
const inputs = [
  installStamp,
  ...readdirSync(root)
    .filter(isInput)
    .map((name) => join(root, name)),
];
if (always || !existsSync(join(root, "dist")) || Math.max(...inputs.map(changedAt)) > changedAt(buildStamp)) {
  run("npm", ["run", "--silent", "build"]);
  writeFileSync(buildStamp, "");
}
