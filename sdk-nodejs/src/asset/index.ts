import { hasMarker } from "../markers.js";
import type { BundleOptions } from "./bundle/options.js";

export type { BundleOptions };

/** One blob of data: a file, a text or a URL. */
export abstract class Asset {
  /** @internal */
  readonly __pulumiAsset: boolean = true;

  static isInstance(obj: any): obj is Asset {
    return hasMarker(obj, "__pulumiAsset");
  }
}

export class FileAsset extends Asset {
  readonly path: Promise<string>;

  constructor(path: string | Promise<string>) {
    super();
    this.path = Promise.resolve(path);
  }
}

export class StringAsset extends Asset {
  readonly text: Promise<string>;

  constructor(text: string | Promise<string>) {
    super();
    this.text = Promise.resolve(text);
  }
}

export class RemoteAsset extends Asset {
  readonly uri: Promise<string>;

  constructor(uri: string | Promise<string>) {
    super();
    this.uri = Promise.resolve(uri);
  }
}

/** A set of named blobs: a folder, a tar or zip file, or a map of assets. */
export abstract class Archive {
  /** @internal */
  readonly __pulumiArchive: boolean = true;

  static isInstance(obj: any): obj is Archive {
    return hasMarker(obj, "__pulumiArchive");
  }
}

export type AssetMap = { [name: string]: Asset | Archive };

export class AssetArchive extends Archive {
  readonly assets: Promise<AssetMap>;

  constructor(assets: AssetMap | Promise<AssetMap>) {
    super();
    this.assets = Promise.resolve(assets);
  }
}

export class FileArchive extends Archive {
  readonly path: Promise<string>;

  constructor(path: string | Promise<string>) {
    super();
    this.path = Promise.resolve(path);
  }
}

export class RemoteArchive extends Archive {
  readonly uri: Promise<string>;

  constructor(uri: string | Promise<string>) {
    super();
    this.uri = Promise.resolve(uri);
  }
}

/**
 * A JavaScript or TypeScript file with all that it imports, as an archive that holds `index.js`. Its bytes depend
 * on those files alone, and not on where they are. A relative path starts at the program's folder.
 */
export class Bundle extends AssetArchive {
  constructor(entry: string, options: BundleOptions = {}) {
    super(bundledAssets(entry, options, process.cwd()));
    // The resource that is given the bundle reports its error.
    this.assets.catch(() => {});
  }
}

async function bundledAssets(entry: string, options: BundleOptions, folder: string): Promise<AssetMap> {
  const { buildBundle } = await import("./bundle/build.js");
  const texts = Object.entries(await buildBundle(entry, options, folder));
  return { ...options.files, ...Object.fromEntries(texts.map(([name, text]) => [name, new StringAsset(text)])) };
}
