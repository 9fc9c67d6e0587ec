// The versions and checksums of a project's Terraform providers.
import { join } from "node:path";
import { decodeText, isObject, positionAt } from "@purlin/support";
import { editFile, readIfPresent } from "@purlin/support/files";
import { findNodeAtLocation, getNodeValue, parseTree, type ParseError } from "jsonc-parser";
import { UserError } from "../error-codes.js";
import { isHashList, LOCK_FILE, type Pin } from "./pin.js";

const LOCK_VERSION = 1;
const MOST_NESTING = 100;

function parseLock(text: string, file: string): Pin[] {
  const fail = (problem: string, offset: number = 0): never => {
    throw new UserError(problem, {
      code: "terraform/bad-lock-file",
      at: { file, ...positionAt(text, offset) },
      fix: "Restore it from version control, or delete it and run `purlin install` to pin the providers again.",
    });
  };
  if (nestingOf(text) > MOST_NESTING) fail(`The file is nested more than ${MOST_NESTING} levels deep.`);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (!tree || errors[0]) return fail("The file is not JSON.", errors[0]?.offset);
  const lock: unknown = getNodeValue(tree);
  if (!isObject(lock) || !isObject(lock.providers)) return fail('The file has no "providers".');
  if (lock.version !== LOCK_VERSION) fail(`The file's "version" is not ${LOCK_VERSION}. A newer Purlin may read it.`);
  return Object.entries(lock.providers).map(([name, entry]) => {
    const { source, version, hashes } = isObject(entry) ? entry : ({} as Record<string, unknown>);
    if (typeof source === "string" && typeof version === "string" && isHashList(hashes) && hashes.length > 0) {
      return { name, source, version, hashes };
    }
    const offset = findNodeAtLocation(tree, ["providers", name])?.offset;
    return fail(`"${name}" needs a "source", a "version" and "hashes" that start with h1: or zh:.`, offset);
  });
}

function nestingOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = Math.max(0, depth + ("[{".includes(bracket) ? 1 : -1));
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

function pinsIn(content: Buffer | undefined, file: string): Pin[] {
  return content ? parseLock(decodeText(content, file).text, file) : [];
}

export function readLock(projectDir: string): Pin[] {
  const file = join(projectDir, LOCK_FILE);
  return pinsIn(readIfPresent(file), file);
}

function entryOf({ source, version, hashes }: Pin): object {
  return { source, version, hashes };
}

function lockText(pins: readonly Pin[]): string {
  const sorted = pins.toSorted((left, right) => (left.name < right.name ? -1 : 1));
  const providers = Object.fromEntries(sorted.map((each) => [each.name, entryOf(each)]));
  return `${JSON.stringify({ version: LOCK_VERSION, providers }, null, 2)}\n`;
}

/** The file is left alone when it has this pin already. */
export function savePin(projectDir: string, pin: Pin): void {
  const file = join(projectDir, LOCK_FILE);
  editFile(file, (content) => {
    const pins = pinsIn(content, file);
    const old = pins.find(({ name }) => name === pin.name);
    if (old && JSON.stringify(entryOf(old)) === JSON.stringify(entryOf(pin))) return undefined;
    return lockText([...pins.filter(({ name }) => name !== pin.name), pin]);
  });
}

export function removePin(projectDir: string, name: string): void {
  const file = join(projectDir, LOCK_FILE);
  editFile(file, (content) => {
    const pins = pinsIn(content, file);
    const others = pins.filter((pin) => pin.name !== name);
    return others.length < pins.length ? lockText(others) : undefined;
  });
}
