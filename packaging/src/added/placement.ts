// Which entry a `package add` writes: the one that it upgrades, or a new one that takes nothing from another package.
import { lstatSync, existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix, resolve } from "node:path";
import { UserError } from "../error-codes.js";
import { FILE_LIST } from "../packages/file-list.js";
import { looksLikePath } from "../packages/paths.js";
import { isPath, SCHEMA_FILE } from "../plugins/resolvers/packages.js";
import { describeSource, relativeFolder, type Entry, type Source } from "./entries.js";
import { OwnerManifest, pointsAt } from "./owner-manifest.js";
import type { Owner } from "./owners.js";

const TERRAFORM = "terraform-provider";
/** A program could not run if a schema took one of these. */
const RESERVED_NAMES = ["purlin", "@pulumi/pulumi", "typescript"];
const FIX = "Pass --name with another name to have both, or --force to replace it.";

/** `hashicorp/random`, with or without its registry. One that is a file has no lasting address. */
function terraformAddress({ parameters: [address = ""] }: Source): string | undefined {
  if (/^[./]|\\|terraform-provider-/.test(address)) return undefined;
  const [name, namespace = "hashicorp"] = address.toLowerCase().split("/").reverse();
  return `${namespace}/${name}`;
}

/** Whether both name one provider, in whatever version. It can be told before either is read. */
export function isSameSource(left: Source, leftDir: string, right: Source, rightDir: string): boolean {
  if (left.source === TERRAFORM && right.source === TERRAFORM) {
    return terraformAddress(left) !== undefined && terraformAddress(left) === terraformAddress(right);
  }
  if (left.parameters.join("\0") !== right.parameters.join("\0")) return false;
  if (!looksLikePath(left.source) && left.source === right.source) return true;
  return resolve(leftDir, left.source) === resolve(rightDir, right.source);
}

/** A schema may move to another file or into a plugin. A Terraform provider of the same name is another provider. */
function maySucceed(earlier: Source, later: Source): boolean {
  if (earlier.source !== TERRAFORM || later.source !== TERRAFORM) {
    return earlier.source !== TERRAFORM && later.source !== TERRAFORM;
  }
  const [before, after] = [terraformAddress(earlier), terraformAddress(later)];
  return before === undefined || after === undefined || before === after;
}

/** The entry that a package of this name and source takes the place of. */
export function predecessorOf(entries: readonly Entry[], name: string, record: Source): Entry | undefined {
  return entries.find((entry) => entry.name === name && maySucceed(entry.record, record));
}

export interface Newcomer {
  /** In its schema. */
  readonly name: string;
  /** What its language installs it by. */
  readonly packageName: string;
  readonly record: Source;
  readonly hasOwnName: boolean;
  readonly force: boolean;
}

/** The key of a package that has no predecessor. */
export function keyFor(entries: readonly Entry[], { name, packageName, record, hasOwnName, force }: Newcomer): string {
  const namesake = entries.find((entry) => entry.name === name);
  if (!namesake) return name;
  // An engine finds a provider on disk by its key, and the lock file has one Terraform provider of each name.
  const isFoundByKey = isPath(record.source) && record.parameters.length === 0 && !SCHEMA_FILE.test(record.source);
  const mayStandBeside = !isFoundByKey && !(record.source === TERRAFORM && namesake.record.source === TERRAFORM);
  const hasOtherName = hasOwnName || namesake.options.name !== undefined;
  const keys = [posix.basename(packageName), packageName].map((text) =>
    text.replace(/^[^a-zA-Z]+/, "").replace(/[^\w-]/g, "-"),
  );
  const free = keys.find((key) => key !== "" && !entries.some((entry) => entry.name === key));
  if (hasOtherName && mayStandBeside && free) return free;
  if (force) return name;
  throw new UserError(`There is a package named ${name} already, from ${describeSource(namesake.record)}.`, {
    code: "package/name-taken",
    at: { file: namesake.owner.file },
    fix: mayStandBeside ? FIX : "These two cannot stand side by side. Pass --force to replace it.",
  });
}

function isInstalledCopy(owner: Owner, npmName: string): boolean {
  const folder = join(owner.dir, "node_modules", npmName);
  const isFolder = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === true;
  return isFolder && !existsSync(join(folder, FILE_LIST));
}

export function refuseTakenNpmName(entry: Entry, others: readonly Entry[], newcomer: Newcomer): void {
  const { packageName: npmName, force } = newcomer;
  const manifest = new OwnerManifest(entry.owner);
  const range = manifest.ranges.get(npmName);
  const at = { file: manifest.file.path };
  const code = "package/name-taken";
  if (RESERVED_NAMES.includes(npmName) || isBuiltin(npmName) || npmName === manifest.file.value.name) {
    throw new UserError(`An added package cannot be named ${npmName}.`, { code, at, fix: "Pass --name with another." });
  }
  if (pointsAt(range, relativeFolder(entry))) return;
  const holder = others.find((other) => pointsAt(range, relativeFolder(other)));
  if (holder) {
    const fix = `Pass --name with another npm name, or run \`purlin package rm ${holder.name}\` first.`;
    throw new UserError(`${npmName} is the name of the added package ${holder.name}.`, { code, at, fix });
  }
  if (force) return;
  if (range !== undefined) throw new UserError(`${npmName} ${range} is a dependency already.`, { code, at, fix: FIX });
  if (isInstalledCopy(entry.owner, npmName)) {
    throw new UserError(`${npmName} is installed already, perhaps for another dependency.`, { code, at, fix: FIX });
  }
}
