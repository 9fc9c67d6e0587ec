// The moves that a project has accepted, in a file that is committed beside it.
import { createHash } from "node:crypto";
import type { RecordedMove } from "@purlin/engine";
import { Field, SettingsFile } from "@purlin/project";
import { editFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";

const VERSION = 1;
const HEADER = `# Resources that have moved in the program. Commit this file: every stack applies it by itself.
version: ${VERSION}
`;
const ADDRESS = /^[^:\s]+:\S*?[^:\s]::./s;
const TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/;

/** It outlasts a correction of the addresses, unless the move has no time. */
export function moveId({ at, from, to }: RecordedMove): string {
  const identity = at === undefined ? [from, to] : [Date.parse(at)];
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 12);
}

function readAddress(field: Field): string {
  const text = field.requiredText();
  if (ADDRESS.test(text) && !text.startsWith("urn:")) return text;
  throw field.error(
    "is not the address of a resource.",
    "Write its URN from the type on, such as system:index:File::note. `purlin state ls --urns` lists the URNs.",
  );
}

function readMove(field: Field): RecordedMove {
  field.map(["at", "stack", "from", "to"]);
  const at = field.get("at").text();
  if (at !== undefined && (!TIME.test(at) || Number.isNaN(Date.parse(at)))) {
    throw field.get("at").error("is not a time.", "Write it like 2026-01-31T09:30:00Z, or leave it out.");
  }
  const [from, to] = [readAddress(field.get("from")), readAddress(field.get("to"))];
  if (from === to) throw field.error("moves a resource to where it is.", "Correct `from` or `to`.");
  return { at, stack: field.get("stack").text(), from, to };
}

/** A merge may have put them in any order. One with no time stays behind the one above it. */
function oldestFirst(moves: readonly RecordedMove[]): RecordedMove[] {
  let time = 0;
  const timed = moves.map((move) => ({ move, time: (time = move.at ? Date.parse(move.at) : time) }));
  return timed.sort((left, right) => left.time - right.time).map(({ move }) => move);
}

function keyOf(move: RecordedMove): string {
  return JSON.stringify([moveId(move), move.from, move.to]);
}

/** Oldest first, and each once. */
export function mergeMoves(...lists: (readonly RecordedMove[])[]): RecordedMove[] {
  return [...new Map(oldestFirst(lists.flat()).map((move) => [keyOf(move), move])).values()];
}

function movesIn(file: SettingsFile): RecordedMove[] {
  const top = new Field(file, "moves/invalid");
  const version = top.get("version");
  if (version.isSet && version.text() !== String(VERSION)) {
    throw version.error(`is not ${VERSION}, the only one that this Purlin reads.`, "Upgrade Purlin.");
  }
  if (file.exists && Object.keys(top.map(["version", "moves"])).length === 0) {
    throw new UserError("The file is empty, and a stack that lags behind would delete what it used to move.", {
      code: "moves/invalid",
      at: { file: file.path },
      fix: "Restore it from version control, or delete it if no stack needs it.",
    });
  }
  return top.get("moves").items().map(readMove);
}

export function readMoves(path: string): RecordedMove[] {
  return mergeMoves(movesIn(SettingsFile.read(path)));
}

/** Adds those that the file lacks, and leaves the rest of it as it is. */
export async function recordMoves(path: string, moves: readonly RecordedMove[]): Promise<void> {
  editFile(path, (current) => (current ? undefined : HEADER));
  await SettingsFile.edit(path, (file) => {
    const present = movesIn(file);
    const known = new Set(present.map(keyOf));
    const added = moves.filter((move) => !known.has(keyOf(move)));
    if (present.length === 0) return file.set(["moves"], added);
    for (const [index, move] of added.entries()) file.set(["moves", present.length + index], move);
  });
}

/** Later than every move so far, whatever this machine's clock says. */
export function nextMoveTime(moves: readonly RecordedMove[]): string {
  const latest = moves.reduce((time, { at }) => Math.max(time, at ? Date.parse(at) : 0), 0);
  return new Date(Math.max(Date.now(), latest + 1)).toISOString();
}
