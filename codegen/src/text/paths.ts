import type { NameScope } from "./name-scope.js";

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const LONGEST_NAME_BYTES = 200;

/** A name that every disk accepts. */
export function fileName(wanted: string): string {
  let name = wanted.slice(0, LONGEST_NAME_BYTES);
  while (Buffer.byteLength(name) > LONGEST_NAME_BYTES) name = Array.from(name).slice(0, -1).join("");
  return name.replace(WINDOWS_DEVICE, "$1_$2");
}

/** One that nothing else in the folder has, too. */
export function claimFileName(scope: NameScope, wanted: string): string {
  return scope.claim(fileName(wanted));
}

export function joinPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** With its final slash. The root is "". */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** How the file `from` imports the file `to`. Both are paths from the package's root, with no extension. */
export function specifier(from: string, to: string): string {
  let folder = folderOf(from);
  let climb = "";
  while (!to.startsWith(folder)) {
    folder = folderOf(folder.slice(0, -1));
    climb += "../";
  }
  return (climb || "./") + to.slice(folder.length);
}
