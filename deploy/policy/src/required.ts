// The packs that a service requires: how one is sent there, and how it is installed from there.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { NODE_RUNTIMES, openProgram } from "@purlin/langhost";
import type { RequiredPolicyPack } from "@purlin/project";
import { Excerpt, messageOf, pulumiHome, type StateContext } from "@purlin/support";
import { UserError } from "./error-codes.js";
import { readManifest } from "./manifest.js";

const TOP_FOLDER = "package";
const SHOWN_OUTPUT_CHARACTERS = 2000;

export interface ServicePack {
  readonly name: string;
  /** Changes whenever the archive does. */
  readonly identity: string;
  readonly config?: Readonly<Record<string, unknown>>;
  download(): Promise<Buffer>;
}

/** Hidden files, such as `.env`, are not for everyone who deploys. */
function belongsInArchive(path: string): boolean {
  const name = basename(path);
  return name !== "node_modules" && !name.startsWith(".");
}

export async function archivePack(folder: string): Promise<{ name: string; archive: Buffer }> {
  const { name = basename(folder) } = readManifest(folder);
  const { create } = await import("tar");
  const options = { cwd: folder, prefix: TOP_FOLDER, gzip: true, portable: true, noMtime: true, follow: true };
  // The library reads a path that starts with "@" as another archive.
  const paths = (await readdir(folder)).sort().map((path) => (path.startsWith("@") ? `./${path}` : path));
  return { name, archive: await buffer(create({ ...options, filter: belongsInArchive }, paths)) };
}

async function installDependencies(folder: string, { env }: StateContext): Promise<void> {
  const { runtime, options } = readManifest(folder);
  if (!NODE_RUNTIMES.includes(runtime) || !existsSync(join(folder, "package.json"))) return;
  const host = await openProgram({ projectDir: folder, runtime, options, env });
  const printed = new Excerpt(SHOWN_OUTPUT_CHARACTERS);
  try {
    await host.installDependencies((_stream, text) => printed.add(text));
  } catch (cause) {
    throw new Error(`Its dependencies could not be installed.\n${String(printed).trim()}`, { cause });
  } finally {
    await host.close();
  }
}

/** The folder appears whole or not at all, so that runs at the same time need no lock. */
async function install(pack: ServicePack, folder: string, context: StateContext): Promise<void> {
  const { unpackArchive } = await import("@purlin/plugins/install");
  await mkdir(dirname(folder), { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(`${folder}.tmp`);
  try {
    const [archive, content] = [join(staging, "pack.tgz"), join(staging, "content")];
    await writeFile(archive, await pack.download());
    await mkdir(content);
    await unpackArchive(archive, content, "policy pack");
    await installDependencies(join(content, TOP_FOLDER), context);
    await rename(join(content, TOP_FOLDER), folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

export async function installServicePack(pack: ServicePack, context: StateContext): Promise<RequiredPolicyPack> {
  const digest = createHash("sha256").update(pack.identity).digest("hex").slice(0, 32);
  const path = join(pulumiHome(context), "required-policies", digest);
  try {
    if (!existsSync(path)) await install(pack, path, context);
  } catch (cause) {
    const problem = `The service requires the policy pack ${JSON.stringify(pack.name)}, which cannot be run here.`;
    throw new UserError(`${problem} ${messageOf(cause)}`, { code: "policy/required", cause });
  }
  return { path, config: pack.config, at: { file: `the service's config of ${pack.name}` } };
}
