import { isUserError, Limiter, type StateContext } from "@purlin/support";
import { diskError } from "@purlin/support/files";
import { describeFailure, isTransient } from "../clients/failures.js";
import { Patience } from "../clients/patience.js";
import { UserError } from "../error-codes.js";
import type { AppendLog, Condition, ListedObject, ObjectStore, Revision, StoredObject } from "./model.js";

const REQUESTS_AT_ONCE = 32;

/** Like `Promise.all` over a map, with a bound on the requests in flight. None is left running when it rejects. */
export async function mapConcurrently<Item, Result>(
  items: readonly Item[],
  convert: (item: Item) => Promise<Result>,
  atOnce: number = REQUESTS_AT_ONCE,
): Promise<Result[]> {
  const limiter = new Limiter(atOnce);
  const failures: unknown[] = [];
  const attempt = async (item: Item): Promise<Result | undefined> => {
    return failures.length > 0 ? undefined : convert(item).catch((error: unknown) => void failures.push(error));
  };
  const results = await Promise.all(items.map((item) => limiter.run(() => attempt(item))));
  if (failures.length > 0) throw failures[0];
  return results as Result[];
}

/** A store that rides out short outages, and whose failures are errors for the user. */
export class Bucket {
  private readonly patience: Patience;
  private readonly unansweredPuts = new Set<string>();

  constructor(
    readonly store: ObjectStore,
    context: StateContext,
  ) {
    this.patience = new Patience(context);
  }

  address(key: string): string {
    return this.store.address(key);
  }

  get(key: string): Promise<StoredObject | undefined> {
    return this.request("read", key, () => this.store.get(key));
  }

  async put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined> {
    let tries = 0;
    const revision = await this.request("write", key, async () => {
      tries++;
      try {
        return await this.store.put(key, bytes, condition);
      } catch (error) {
        if (!this.store.disk) this.unansweredPuts.add(key);
        throw error;
      }
    });
    if (revision !== undefined || tries === 1) return revision;
    // An earlier try may have been carried out, with only its answer lost.
    const stored = await this.get(key);
    return stored?.bytes.equals(bytes) ? stored.revision : undefined;
  }

  /** Whether a put that failed, or was tried again, may yet be carried out. */
  mayStillArrive(key: string): boolean {
    return this.unansweredPuts.has(key);
  }

  /** Does nothing if there is no such object. */
  async copy(original: string, key: string): Promise<void> {
    if (await this.link(original, key)) return;
    const object = await this.get(original);
    if (object) await this.put(key, object.bytes);
  }

  /** Stores bytes that the object `original` has too, sharing them where the store can. */
  async putCopy(key: string, bytes: Buffer, original: string): Promise<void> {
    if (!(await this.link(original, key))) await this.put(key, bytes);
  }

  /** Those of the keys `stem + suffix` that exist, sorted. Its cost does not grow with the objects beside them. */
  async find(stem: string, suffixes: readonly string[]): Promise<ListedObject[]> {
    const { disk } = this.store;
    const keys = suffixes.map((suffix) => stem + suffix).sort();
    if (!disk) return (await this.list(stem)).filter(({ key }) => keys.includes(key));
    const found = await Promise.all(keys.map((key) => disk.find(key)));
    return found.filter((object) => object !== undefined);
  }

  /** Sorted by key. */
  async list(prefix: string): Promise<ListedObject[]> {
    const objects = await this.request("list", prefix, () => this.store.list(prefix));
    return objects.sort((left, right) => (left.key < right.key ? -1 : 1));
  }

  /** The keys directly in a folder, sorted. */
  async keysIn(folder: string): Promise<string[]> {
    const keys = (await this.list(`${folder}/`)).map(({ key }) => key);
    return keys.filter((key) => /^[^/]+$/.test(key.slice(folder.length + 1)));
  }

  delete(key: string, revision?: Revision): Promise<void> {
    return this.request("remove", key, () => this.store.delete(key, revision));
  }

  async deleteAll(keys: readonly string[]): Promise<void> {
    await mapConcurrently(keys, (key) => this.delete(key));
  }

  /** Nothing, if objects of this store cannot grow. */
  async openLog(key: string): Promise<AppendLog | undefined> {
    const log = await this.request("write", key, async () => this.store.disk?.openLog(key));
    return log && { append: (bytes) => this.request("write", key, () => log.append(bytes)), close: () => log.close() };
  }

  private async link(original: string, key: string): Promise<boolean> {
    return (await this.store.disk?.link(original, key).catch(() => false)) ?? false;
  }

  private async request<Result>(verb: string, key: string, send: () => Promise<Result>): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      const sentAt = Date.now();
      try {
        const result = await send();
        this.patience.noteAnswer();
        return result;
      } catch (cause) {
        if (isUserError(cause)) throw cause;
        if (this.store.disk) throw diskError(verb, this.address(key), cause);
        const problem = `Could not ${verb} ${this.address(key)}: ${describeFailure(cause)}`;
        if (!isTransient(cause)) {
          const fix = "Check the backend's URL, and that your credentials may read, write, list and delete there.";
          throw new UserError(problem, { code: "backend/refused", fix, cause });
        }
        await this.patience.pause({ problem, cause, attempt, sentAt });
      }
    }
  }
}
