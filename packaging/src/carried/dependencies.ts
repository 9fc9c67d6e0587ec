// Decides, for each package that a provider imports, whether it is bundled or its users get it some other way.
import { installedPackage, SDK_NAMES } from "@purlin/langhost";
import type { ProviderManifest } from "../inference/folder.js";
import { installedSdk, isLocalRange, publishedRange } from "../inference/installed-sdks.js";
import type { InstalledSdk } from "../inference/installed-sdks.js";
import type { Ranges } from "../packages/package-manifest.js";

const SECTIONS = ["dependencies", "optionalDependencies", "peerDependencies"] as const;
type Sections = Record<(typeof SECTIONS)[number], Ranges>;

export class Dependencies {
  /** What the user's installer fetches. */
  readonly fetched: Sections = { dependencies: {}, optionalDependencies: {}, peerDependencies: {} };
  /** The folders of generated SDKs that no registry has, by npm name. They are copied into the package. */
  readonly enclosed = new Map<string, string>();

  constructor(
    private readonly folder: string,
    manifest: ProviderManifest,
  ) {
    for (const section of SECTIONS) {
      for (const [name, range] of Object.entries(manifest[section] ?? {})) {
        if (SDK_NAMES.includes(name) || isLocalRange(range)) continue;
        this.fetched[section][name] = publishedRange(name, range, folder);
      }
    }
  }

  /** Whether a package that code in the folder `from` imports stays out of the bundle. */
  keepOutside(name: string, from: string): boolean {
    const isAuthorsCopy = installedPackage(name, from)?.folder === installedPackage(name, this.folder)?.folder;
    if (this.isFetched(name) && isAuthorsCopy) return true;
    // An engine finds an SDK's plugin by its package.json, which a bundle would lose.
    const sdk = installedSdk(name, from);
    if (sdk) this.add(sdk);
    return sdk !== undefined;
  }

  add({ npmName, range, folder }: InstalledSdk): void {
    if (this.isFetched(npmName)) return;
    if (range === undefined) this.enclosed.set(npmName, folder);
    else this.fetched.dependencies[npmName] = range;
  }

  addUnlisted(ranges: Ranges): void {
    for (const [name, range] of Object.entries(ranges))
      if (!this.isFetched(name)) this.fetched.dependencies[name] = range;
  }

  private isFetched(name: string): boolean {
    return SECTIONS.some((section) => Object.hasOwn(this.fetched[section], name));
  }
}
