// A failed check ends the program, which may not have told `purlin watch` of its imports by then.
import { appendFileSync } from "node:fs";
import { allImports } from "../compile/scan.js";
import { isFile } from "../files.js";
import type { SourceTree } from "../loader/source-tree.js";
import { fileLogLine } from "../runner/file-log.js";

/** One that is there is a folder's manifest, which names a missing file. */
const lineFor = (path: string): string => fileLogLine(isFile(path) ? "read" : "sought", path);

/** Adds to the log each file that the entry leads to, and each that would give a missing import its target. */
export function logImports(log: string, tree: SourceTree, entry: string): void {
  const files = new Set([entry]);
  const lines: string[] = [];
  for (const file of files) {
    lines.push(fileLogLine("read", file));
    for (const specifier of allImports(tree.read(file))) {
      const target = tree.typesFor(specifier, file) ?? tree.resolve(specifier, file);
      if (target) files.add(target);
      else lines.push(...tree.placesOf(specifier, file).map(lineFor));
    }
  }
  appendFileSync(log, lines.join(""));
}
