// The files behind the paths that stand for assets. They may hold secrets, so they last only while a bridge runs.
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { archiveAsZip, openAsset, type Chunks } from "@purlin/protocol/assets";
import { isArchive, someSpecial, type Archive, type Asset, type PropertyMap } from "@purlin/protocol/values";
import { errorCode, messageOf } from "@purlin/support";
import { replaceFile, replaceFileFromStream } from "@purlin/support/files";
import { isRunning } from "@purlin/support/processes";
import { UserError } from "../../error-codes.js";
import { ASSET_FOLDER, assetPath, isHashedAsset } from "../values/asset-paths.js";

/** Each bridge that uses the folder has such a file in it. Those of other providers and stacks share it. */
const CLAIM = /^used-by-(\d+)-/;
const SCRATCH = { private: true, durable: false };

export class AssetFiles {
  readonly #folder: string;
  readonly #claim: string;

  constructor(private readonly programDir: string) {
    this.#folder = join(programDir, ASSET_FOLDER);
    this.#claim = join(this.#folder, `used-by-${process.pid}-${randomUUID()}`);
  }

  async write(inputs: PropertyMap): Promise<void> {
    const assets: (Asset | Archive)[] = [];
    someSpecial(inputs, (value) => {
      if (isHashedAsset(value)) assets.push(value);
      return false;
    });
    if (assets.length > 0 && !existsSync(this.#claim)) {
      replaceFile(this.#claim, "", SCRATCH);
      replaceFile(join(this.#folder, ".gitignore"), "*\n", { durable: false });
    }
    for (const asset of assets) {
      const file = join(this.programDir, assetPath(asset));
      const chunks = existsSync(file) ? undefined : await this.#open(asset);
      if (chunks) await replaceFileFromStream(file, chunks, SCRATCH);
    }
  }

  /** The last bridge to stop removes the folder, with what a run that was killed has left there. */
  release(): void {
    if (!existsSync(this.#claim)) return;
    rmSync(this.#claim);
    const users = readdirSync(this.#folder).flatMap((name) => CLAIM.exec(name)?.[1] ?? []);
    if (users.some((pid) => isRunning(Number(pid)))) return;
    rmSync(this.#folder, { recursive: true, force: true });
    if (readdirSync(dirname(this.#folder)).length === 0) rmdirSync(dirname(this.#folder));
  }

  /** Gives nothing for an old asset, kept by `ignoreChanges`, whose file is gone. */
  async #open(asset: Asset | Archive): Promise<Chunks | undefined> {
    try {
      if (isArchive(asset)) return await archiveAsZip(asset, this.programDir);
      return (await openAsset(asset, this.programDir)).chunks;
    } catch (cause) {
      if (errorCode(cause) === "ENOENT") return undefined;
      const problem = `An asset or archive cannot be made into a file for the provider: ${messageOf(cause)}`;
      throw new UserError(problem, { code: "terraform/unwritable-asset", cause });
    }
  }
}
