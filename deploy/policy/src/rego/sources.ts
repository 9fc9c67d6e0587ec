// Chooses the files of a pack: those that `opa eval --data FOLDER` loads, less what no rule can reach.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";

const CODE_FILE = /\.(rego|tar\.gz)$/;
const DATA_FILE = /\.(json|ya?ml)$/;

/** Paths from the pack's folder, with forward slashes. */
export interface Sources {
  readonly code: readonly string[];
  readonly data: readonly string[];
}

function filesBelow(pack: string, below: string, ancestors: readonly string[]): string[] {
  const real = realpathSync(join(pack, below));
  // A link back to a folder above holds nothing new.
  if (ancestors.includes(real)) return [];
  return readdirSync(real, { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(below, entry.name);
    if (entry.name === ".git") return [];
    // This throws for a dangling link, which may be a folder of rules that is not checked out.
    const isFolder = entry.isSymbolicLink() ? statSync(join(pack, path)).isDirectory() : entry.isDirectory();
    return isFolder ? filesBelow(pack, path, [...ancestors, real]) : [path];
  });
}

/** Its fixtures may be named like policies. The name alone does not tell: `load_test.rego` may hold rules. */
function isUnitTest(file: string): boolean {
  return file.endsWith("_test.rego") && /^\s*(todo_)?test_/m.test(readFileSync(file, "utf8"));
}

export function findSources(pack: string): Sources {
  try {
    const files = filesBelow(pack, ".", []);
    const code = files.filter((path) => CODE_FILE.test(path) && !isUnitTest(join(pack, path)));
    // OPA would take a module that two links lead to for two.
    const distinct = new Map(code.map((path) => [realpathSync(join(pack, path)), path]));
    return { code: [...distinct.values()], data: files.filter((path) => DATA_FILE.test(path)) };
  } catch (cause) {
    throw new UserError(`The policy pack ${pack} cannot be read whole: ${messageOf(cause)}`, {
      code: "policy/failed",
      fix: "Mend or remove the link or file that is named.",
      cause,
    });
  }
}

/**
 * The data files that lie at or under one of `paths`. A file's content goes under the path of its folder.
 * The others are left out because config files and test fixtures clash, and OPA would refuse the pack for that.
 */
export function reachableData(pack: string, files: readonly string[], paths: readonly string[][]): string[] {
  return files.filter((file) => {
    const folders = file.split("/").slice(0, -1);
    const onTheWay = paths.filter((path) => folders.slice(0, path.length).every((name, index) => name === path[index]));
    const keys = new Set(onTheWay.map((path) => path[folders.length]));
    if (keys.size === 0) return false;
    if (keys.has(undefined) || /^data\.\w+$/.test(posix.basename(file))) return true;
    const text = readFileSync(join(pack, file), "utf8").replace(/["']?\s*:/g, ":");
    return [...keys].some((key) => text.includes(`${key}:`));
  });
}
