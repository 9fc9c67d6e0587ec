import { chmod, copyFile, cp, open, stat } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../error-codes.js";

export type LocalForm = "folder" | "archive" | "executable";

const GZIP_MAGIC = 0x1f8b;

export async function formOf(path: string): Promise<LocalForm> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) return "folder";
  if (!stats?.isFile()) {
    throw new UserError(`There is no file or folder at ${path}.`, {
      code: "plugin/no-such-file",
      fix: "Give the path of the plugin's .tar.gz, executable or folder.",
    });
  }
  const handle = await open(path);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2).finally(() => handle.close());
  const isArchive = buffer.readUInt16BE() === GZIP_MAGIC || /\.(tgz|tar|tar\.gz)$/.test(path);
  return isArchive ? "archive" : "executable";
}

export async function copyFolder(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true, dereference: false });
}

export async function copyExecutable(from: string, folder: string, name: string): Promise<void> {
  const file = join(folder, process.platform === "win32" ? `${name}.exe` : name);
  await copyFile(from, file);
  await chmod(file, 0o755);
}
