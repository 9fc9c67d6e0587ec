// Reads a bundle's files for esbuild, alike on every checkout, and takes their digest.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import type { Plugin } from "esbuild";
import type { BundleOptions } from "./options.js";

const BINARY_LOADERS = new Set<string | undefined>(["binary", "base64", "dataurl"]);

function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

export class Sources {
  /** By absolute path. */
  readonly digests = new Map<string, string>();

  constructor(private readonly loaders: NonNullable<BundleOptions["loader"]> = {}) {}

  get plugin(): Plugin {
    return {
      name: "sources",
      setup: (build) => {
        build.onLoad({ filter: /./, namespace: "file" }, async ({ path }) => {
          return { contents: await this.#read(path), loader: "default" };
        });
      },
    };
  }

  /** Of the contents alone, since paths differ between package managers. */
  get digest(): string {
    return sha256([...new Set(this.digests.values())].sort().join());
  }

  async #read(file: string): Promise<Buffer> {
    const bytes = await readFile(file);
    const isBinary = BINARY_LOADERS.has(this.loaders[extname(file)]);
    // Git on Windows checks text out with CRLF. Latin-1 leaves every other byte as it is.
    const contents = isBinary ? bytes : Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    this.digests.set(file, sha256(contents));
    return contents;
  }
}
