// Which places on the disk the stack's resources hold, so that deleting one resource spares another's.
import { existsSync, realpathSync, type BigIntStats } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Origins } from "./origins.js";
import { identityOf, SECRET_PATH_ID } from "./paths.js";
import type { Origin, SavedPath } from "./surroundings.js";

/** Tells a resource from the one that it replaces, and from one that names its file in another way. */
interface Holder {
  readonly path: string;
  readonly identity: string;
}

interface Holding {
  /** As the program wrote it. */
  readonly path: string;
  readonly place: string;
  readonly origin: Origin;
  readonly isDirectory: boolean;
}

/** One name for a place, however its path is spelt and whatever links lead to it. */
function canonical(place: string): string {
  const folder = dirname(place);
  return existsSync(folder) ? join(realpathSync(folder), basename(place)) : place;
}

export class Holdings {
  readonly #origins: Origins;
  readonly #saved: readonly SavedPath[];
  #byPlace: Map<string, Holding[]> | undefined;
  #elsewhere: Holding[] = [];
  readonly #takenInThisRun = new Map<string, Holder>();
  readonly #keptFolders = new Set<string>();

  constructor(origins: Origins, saved: readonly SavedPath[] = []) {
    this.#origins = origins;
    this.#saved = saved;
  }

  /** A resource has made, changed, imported or looked up what is there. */
  take(place: string, path: string, stats: BigIntStats): void {
    this.#takenInThisRun.set(canonical(place), { path, identity: identityOf(stats) });
  }

  /** The Pulumi CLI tells a provider nothing of the state, so there a `Directory` is known by its diff. */
  keepFolder(place: string): void {
    this.#keptFolders.add(canonical(place));
  }

  isHeld(place: string): boolean {
    const key = canonical(place);
    return this.#takenInThisRun.has(key) || this.#keptFolders.has(key) || Boolean(this.#holders().get(key)?.length);
  }

  /** Ends one resource's hold, and tells whether it was the last. Two with one path have one ID, which the engine sees. */
  release(place: string, { path, identity }: Holder): boolean {
    const key = canonical(place);
    const taker = this.#takenInThisRun.get(key);
    if (taker?.path === path && taker.identity === identity) this.#takenInThisRun.delete(key);
    const others = (this.#holders().get(key) ?? []).filter((holding) => holding.path !== path);
    this.#holders().set(key, others);
    this.#keptFolders.delete(key);
    return !this.isHeld(place);
  }

  /** A path inside a `Directory` that stayed behind when the program moved belongs there too. */
  originForNew(path: string): Origin {
    const current = this.#origins.current();
    const wanted = resolve(current.folder, path);
    const container = this.#leftBehind().find((holding) => {
      const written = resolve(current.folder, holding.path);
      return holding.isDirectory && wanted.startsWith(written + sep) && !this.#takenInThisRun.has(canonical(written));
    });
    return container?.origin ?? current;
  }

  /** The ID is the path, as an import gives it. The engine takes equal IDs for one object, so each place needs its own. */
  idFor(path: string, place: string, secretInputs: ReadonlySet<string>): string {
    if (secretInputs.has("path")) return SECRET_PATH_ID;
    const isAmbiguous = this.#leftBehind().some((other) => other.path === path && other.place !== canonical(place));
    return isAmbiguous ? place : path;
  }

  #leftBehind(): Holding[] {
    this.#holders();
    return this.#elsewhere.filter(({ place }) => existsSync(place));
  }

  #holders(): Map<string, Holding[]> {
    if (this.#byPlace) return this.#byPlace;
    const byPlace = new Map<string, Holding[]>();
    const current = this.#origins.current();
    const holdings = this.#saved.map((saved): Holding => {
      const { path } = saved.inputs;
      const origin = this.#origins.ofPath(saved);
      return { path, origin, place: canonical(resolve(origin.folder, path)), isDirectory: saved.isDirectory };
    });
    for (const holding of holdings) byPlace.set(holding.place, [...(byPlace.get(holding.place) ?? []), holding]);
    this.#elsewhere = holdings.filter(({ origin }) => origin.folder !== current.folder);
    this.#byPlace = byPlace;
    return byPlace;
  }
}
