import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { isAsset, type Archive } from "../values/index.js";
import { inMemory, LEFT_OUT, openAsset, openFile, type Chunks } from "./contents.js";
import { goTar, type Member } from "./go-tar.js";

const PACKED = /\.(tar|tgz|tar\.gz|zip|jar)$/;
const ZIPPED = /\.(zip|jar)$/;

/** More takes Zip64, which the library does not write. */
const MOST_ZIPPED_FILES = 65_535;
/** A zip holds local times. An archive's hash covers no modes, so each file is executable in case one must be. */
const ZIPPED_FILE = { mtime: new Date(1980, 0, 2), os: 3, attrs: 0o100755 * 2 ** 16 };

/** The bytes that an archive's hash covers: a packed file as it is, and anything else as a tar stream. */
export async function archiveBytes(archive: Archive, folder: string): Promise<Chunks> {
  return PACKED.test(locationOf(archive))
    ? (await openAsset(archive, folder)).chunks
    : goTar(membersOf(archive, folder));
}

/** A zip file as it is, and anything else as one whose bytes depend on the members alone. */
export async function archiveAsZip(archive: Archive, folder: string): Promise<Chunks> {
  if (ZIPPED.test(locationOf(archive))) return (await openAsset(archive, folder)).chunks;
  const files: [string, Uint8Array][] = [];
  for await (const { name, chunks } of membersOf(archive, folder)) {
    files.push([name, await buffer(Readable.from(chunks))]);
  }
  if (files.length > MOST_ZIPPED_FILES)
    throw new Error(`It has over ${MOST_ZIPPED_FILES} files. Pass it as a zip file.`);
  const { zipSync } = await import("fflate");
  return [zipSync(Object.fromEntries(files), ZIPPED_FILE)];
}

function locationOf({ path: file, uri }: Archive): string {
  return file || (uri ? new URL(uri).pathname : "");
}

function byBytes(left: string, right: string): number {
  return Buffer.compare(Buffer.from(left), Buffer.from(right));
}

async function* membersOf(archive: Archive, folder: string): AsyncIterable<Member> {
  const location = locationOf(archive);
  if (PACKED.test(location)) {
    const bytes = await buffer(Readable.from((await openAsset(archive, folder)).chunks));
    yield* await (ZIPPED.test(location) ? unzip(bytes) : untar(bytes));
  } else if (archive.path && (await stat(path.resolve(folder, archive.path))).isDirectory()) {
    yield* walk(path.resolve(folder, archive.path), "");
  } else if (location) {
    throw new Error(`${location} is not a folder, nor a .tar, .tgz, .tar.gz, .zip or .jar file.`);
  } else {
    yield* listed(archive.assets ?? {}, folder);
  }
}

async function* listed(assets: NonNullable<Archive["assets"]>, folder: string): AsyncIterable<Member> {
  for (const name of Object.keys(assets).sort(byBytes)) {
    const item = assets[name]!;
    if (isAsset(item)) {
      yield { name, ...(await openAsset(item, folder)) };
      continue;
    }
    for await (const member of membersOf(item, folder)) yield { ...member, name: path.posix.join(name, member.name) };
  }
}

/** A link to a file counts as that file. A linked folder is a member of its own by now: the engine has seen to that. */
async function* walk(folder: string, prefix: string): AsyncIterable<Member> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => name !== LEFT_OUT);
  for (const entry of entries.sort((left, right) => byBytes(left.name, right.name))) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) yield* walk(file, `${prefix}${entry.name}/`);
    else if (!entry.isSymbolicLink() || !(await stat(file)).isDirectory())
      yield { name: prefix + entry.name, ...(await openFile(file)) };
  }
}

async function unzip(bytes: Buffer): Promise<Member[]> {
  const { unzipSync } = await import("fflate");
  // Noted as they pass, because an object would put names that are numbers first.
  const names: string[] = [];
  const files = unzipSync(bytes, { filter: ({ name }) => !name.endsWith("/") && names.push(name) > 0 });
  return names.map((name) => ({ name: path.posix.normalize(name), ...inMemory(files[name]!) }));
}

async function untar(bytes: Buffer): Promise<Member[]> {
  const { Parser } = await import("tar");
  const members: Member[] = [];
  await new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      onReadEntry(entry) {
        const chunks: Buffer[] = [];
        if (entry.type === "SymbolicLink" || entry.type === "Link") {
          reject(new Error(`${entry.path} is a link in a tar file, which is lost inside another archive.`));
        }
        const isFile = entry.type === "File" || entry.type === "OldFile";
        if (isFile) members.push({ name: path.posix.normalize(entry.path), size: entry.size, chunks });
        entry.on("data", (chunk: Buffer) => chunks.push(chunk));
      },
    });
    parser.on("error", reject).on("end", resolve).end(bytes);
  });
  return members;
}
