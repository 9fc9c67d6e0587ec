// The Pulumi CLI starts the language host and the dynamic provider apart. The provider objects are with the first,
// which leaves a note of where it serves them.
import { join } from "node:path";
import { readJsonCache, writeJsonCache } from "@purlin/support/files";
import { cacheFolder, digest } from "../files.js";

interface Note {
  readonly engineAddress: string;
  readonly address: string;
  readonly pid: number;
}

function noteFile(programDir: string, project: string, stack: string): string | undefined {
  const folder = cacheFolder(programDir);
  return folder && join(folder, "hosts", digest(`${project}\n${stack}`));
}

export function leaveNote(programDir: string, project: string, stack: string, note: Omit<Note, "pid">): void {
  const file = noteFile(programDir, project, stack);
  if (file) writeJsonCache(file, { ...note, pid: process.pid });
}

/** Nothing unless a live host of this same engine left the note. */
export function findHost(
  programDir: string,
  project: string,
  stack: string,
  engineAddress: string,
): string | undefined {
  const file = noteFile(programDir, project, stack);
  const note = file ? readJsonCache<Note>(file) : undefined;
  if (note?.engineAddress !== engineAddress) return undefined;
  try {
    process.kill(note.pid, 0);
    return note.address;
  } catch {
    return undefined;
  }
}
