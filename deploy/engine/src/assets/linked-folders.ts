// Providers pack a folder themselves, with Pulumi's library, which passes over every link to a folder.
import { lstat, readdir, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { LEFT_OUT } from "@purlin/protocol/assets";
import { Archive, isArchive, setProperty, type Asset } from "@purlin/protocol/values";
import { errorCode } from "@purlin/support";

/** Links that share their targets can multiply without ever closing a circle. */
const MOST_LINKED_FOLDERS = 10_000;

/** The same archive, with each folder that it reaches through a link named as a member. Most need no change. */
export async function withLinkedFolders(archive: Archive, programDir: string): Promise<Archive> {
  if (archive.hash) return archive;
  if (archive.assets) return new Archive({ assets: await membersWithLinkedFolders(archive.assets, programDir) });
  if (!archive.path) return archive;
  const root = path.resolve(programDir, archive.path);
  if (!(await stat(root)).isDirectory()) return archive;

  const folders = new Map([[".", await realpath(root)]]);
  await findLinkedFolders(folders.get(".")!, "", [], folders);
  if (folders.size === 1 && !(await lstat(root)).isSymbolicLink()) return archive;

  // Relative paths keep the state the same on every machine.
  const base = await realpath(programDir);
  const isRelative = !path.isAbsolute(archive.path);
  const archiveOf = (folder: string): Archive =>
    new Archive({ path: isRelative ? path.relative(base, folder) || "." : folder });
  if (folders.size === 1) return archiveOf(folders.get(".")!);
  return new Archive({ assets: Object.fromEntries([...folders].map(([name, folder]) => [name, archiveOf(folder)])) });
}

async function membersWithLinkedFolders(
  members: NonNullable<Archive["assets"]>,
  programDir: string,
): Promise<Archive["assets"]> {
  const result: Record<string, Asset | Archive> = {};
  for (const [name, member] of Object.entries(members)) {
    setProperty(result, name, isArchive(member) ? await withLinkedFolders(member, programDir) : member);
  }
  return result;
}

/** Adds the real folder of each link to `found`, under its name in the archive. `above` are the folders on the way. */
async function findLinkedFolders(
  folder: string,
  prefix: string,
  above: readonly string[],
  found: Map<string, string>,
): Promise<void> {
  const way = [...above, folder];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.name === LEFT_OUT || !(entry.isDirectory() || entry.isSymbolicLink())) continue;
    const name = prefix + entry.name;
    const file = path.join(folder, entry.name);
    const inner = entry.isDirectory() ? file : await linkedFolder(file, name);
    if (inner === undefined) continue;
    if (way.includes(inner)) throw new Error(`Its links run in a circle: ${name} leads back to ${inner}.`);
    if (entry.isSymbolicLink()) found.set(name, inner);
    if (found.size > MOST_LINKED_FOLDERS) throw new Error(`It has over ${MOST_LINKED_FOLDERS} linked folders.`);
    await findLinkedFolders(inner, `${name}/`, way, found);
  }
}

/** Nothing, for a link to a file. */
async function linkedFolder(link: string, name: string): Promise<string | undefined> {
  try {
    return (await stat(link)).isDirectory() ? await realpath(link) : undefined;
  } catch (cause) {
    if (errorCode(cause) !== "ENOENT" && errorCode(cause) !== "ELOOP") throw cause;
    throw new Error(`Its link ${name} leads nowhere. Mend the link or remove it.`, { cause });
  }
}
