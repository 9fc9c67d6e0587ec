import { archiveBytes, digestOf, openAsset, type Chunks } from "@purlin/protocol/assets";
import { Archive, Asset, isArchive, isAsset, rewriteMap, someSpecial, type PropertyMap } from "@purlin/protocol/values";
import { errorCode, isUserError, Limiter, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";

type Hashable = Asset | Archive;

/** Keeps well within the limit on open files. */
const MOST_AT_ONCE = 8;

/** Gives assets and archives the hashes by which a change is seen. They are Pulumi's, so a handover shows no change. */
export class AssetHasher {
  readonly #folder: string;
  readonly #reading = new Limiter(MOST_AT_ONCE);

  constructor(folder: string) {
    this.#folder = folder;
  }

  hash(properties: PropertyMap): Promise<PropertyMap> {
    return this.#replaceUnhashed(properties, async (item) => {
      return this.#withHash(isAsset(item) ? item : await this.#withLinkedFolders(item));
    });
  }

  async #replaceUnhashed(
    properties: PropertyMap,
    replace: (item: Hashable) => Promise<Hashable>,
  ): Promise<PropertyMap> {
    const unhashed = new Set<Hashable>();
    someSpecial(properties, (value) => {
      if ((isAsset(value) || isArchive(value)) && !value.hash) unhashed.add(value);
      return false;
    });
    if (unhashed.size === 0) return properties;
    const pairs = await Promise.all([...unhashed].map(async (item) => [item, await replace(item)] as const));
    const hashed = new Map<unknown, Hashable>(pairs);
    return rewriteMap(properties, (value) => hashed.get(value) ?? value);
  }

  async #withLinkedFolders(archive: Archive): Promise<Archive> {
    const { withLinkedFolders } = await import("./linked-folders.js");
    return this.#read(archive, () => withLinkedFolders(archive, this.#folder));
  }

  async #withHash(item: Hashable): Promise<Hashable> {
    const { path, uri } = item;
    if (isAsset(item)) {
      const hash = await this.#digest(item, async () => (await openAsset(item, this.#folder)).chunks);
      return new Asset({ hash, path, uri, text: item.text });
    }
    const members = item.assets && (await this.#replaceUnhashed(item.assets, (member) => this.#withHash(member)));
    const assets = members as Archive["assets"];
    return new Archive({ hash: await this.#digest(item, () => archiveBytes(item, this.#folder)), path, uri, assets });
  }

  #digest(item: Hashable, open: () => Promise<Chunks>): Promise<string> {
    return this.#read(item, async () => digestOf(await open()));
  }

  #read<T>(item: Hashable, work: () => Promise<T>): Promise<T> {
    return this.#reading.run(work).catch((cause: unknown) => {
      throw isUserError(cause) ? cause : this.#unreadable(item, cause);
    });
  }

  #unreadable(item: Hashable, cause: unknown): UserError {
    const source = item.path ?? item.uri;
    const subject = `${isAsset(item) ? "asset" : "archive"}${source ? ` "${source}"` : ""}`;
    return new UserError(`The ${subject} cannot be read: ${messageOf(cause)}`, {
      code: "engine/unreadable-asset",
      fix: errorCode(cause) === "ENOENT" ? `A relative path starts at ${this.#folder}.` : undefined,
      cause,
    });
  }
}
