import { createHash } from "node:crypto";
import type * as Gcs from "@google-cloud/storage";
import type { StateContext } from "@purlin/support";
import { httpStatus } from "../clients/failures.js";
import { googleOptions, withReadableMessage, type GoogleAuthLibrary } from "../clients/google.js";
import { loadPeer } from "../clients/peers.js";
import { readBody, SILENCE_LIMIT_MS, uploadLimitMs, withinLimit } from "../clients/time-limits.js";
import { ServiceUrl } from "../clients/url.js";
import {
  ABSENT,
  type Condition,
  type ListedObject,
  type ObjectStore,
  type Revision,
  type StoredObject,
} from "./model.js";

const CLIENT = "@google-cloud/storage";

/** An organization's policy refuses a write with status 412 too. */
function isUnmetCondition(error: unknown): boolean {
  if (httpStatus(error) !== 412) return false;
  const { errors = [] } = error as { errors?: readonly { reason?: string }[] };
  return !errors.some(({ reason }) => reason === "orgPolicyConstraintFailed");
}

class GcsStore implements ObjectStore {
  constructor(
    private readonly bucket: Gcs.Bucket,
    private readonly prefix: string,
  ) {}

  address(key: string): string {
    return `gs://${this.bucket.name}/${this.prefix}${key}`;
  }

  async get(key: string): Promise<StoredObject | undefined> {
    let revision = "";
    const stream = this.bucket.file(this.prefix + key).createReadStream();
    stream.on("response", ({ headers }: { headers: Record<string, string | undefined> }) => {
      revision = headers["x-goog-generation"] ?? "";
    });
    try {
      const bytes = await readBody(stream);
      if (!revision) throw new Error("the answer has no x-goog-generation header, which a safe write needs");
      return { bytes, revision };
    } catch (error) {
      if (httpStatus(error) === 404) return undefined;
      throw withReadableMessage(error);
    }
  }

  async put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined> {
    const file = this.bucket.file(this.prefix + key);
    const generation = condition === ABSENT ? 0 : condition;
    const preconditionOpts = generation === undefined ? undefined : { ifGenerationMatch: generation };
    // The server checks this and keeps the old object. The client's own check would delete it after the fact.
    const metadata = { md5Hash: createHash("md5").update(bytes).digest("base64") };
    const timeout = uploadLimitMs(bytes);
    // The client drops an upload's own `timeout` option in favour of the one for all requests.
    file.interceptors.push({ request: (request) => ({ ...request, timeout }) as never });
    try {
      const options = { resumable: false, validation: false, metadata, preconditionOpts };
      await withinLimit(() => file.save(bytes, options), timeout);
      return String(file.metadata.generation);
    } catch (error) {
      if (condition !== undefined && isUnmetCondition(error)) return undefined;
      throw error;
    }
  }

  async list(prefix: string, pageSize?: number): Promise<ListedObject[]> {
    const objects: ListedObject[] = [];
    for (let query: Gcs.GetFilesOptions | null = { prefix: this.prefix + prefix, maxResults: pageSize }; query;) {
      const page: Gcs.GetFilesOptions = { ...query, autoPaginate: false };
      const [files, next] = await withinLimit(() => this.bucket.getFiles(page));
      for (const { name, metadata } of files) {
        const modified = Date.parse(metadata.updated ?? "") || 0;
        objects.push({ key: name.slice(this.prefix.length), modified, stamp: metadata.generation?.toString() });
      }
      query = next as Gcs.GetFilesOptions | null;
    }
    return objects;
  }

  async delete(key: string, revision?: Revision): Promise<void> {
    const condition = revision === undefined ? {} : { ifGenerationMatch: revision };
    try {
      await withinLimit(() => this.bucket.file(this.prefix + key).delete({ ignoreNotFound: true, ...condition }));
    } catch (error) {
      if (revision === undefined || !isUnmetCondition(error)) throw error;
    }
  }

  async close(): Promise<void> {}
}

function emulatorOf({ env }: StateContext): string | undefined {
  const host = env.STORAGE_EMULATOR_HOST?.replace(/\/+$/, "");
  if (!host) return undefined;
  return host.includes("://") ? host : `http://${host}`;
}

export function openStore(text: string, context: StateContext): ObjectStore {
  const url = new ServiceUrl(text);
  url.allowOnly(["prefix", "universe_domain"]);
  const { bucket, prefix } = url.bucketAndPrefix();
  const { Storage } = loadPeer<typeof Gcs>([CLIENT], "gs://", context);
  const apiEndpoint = emulatorOf(context);
  const identity = googleOptions(context, () =>
    loadPeer<GoogleAuthLibrary>([CLIENT, "google-auth-library"], "gs://", context),
  );
  const storage = new Storage({
    ...identity,
    apiEndpoint,
    useAuthWithCustomEndpoint: identity.authClient !== undefined,
    universeDomain: url.get("universe_domain"),
    // The client has no way to cancel a request, so this closes the connection of one that was given up.
    timeout: SILENCE_LIMIT_MS,
    // The bucket retries, and knows what to make of a lost answer.
    retryOptions: { autoRetry: false },
  });
  // This client takes the variable for the whole base of the API, and Go's takes it for the host.
  if (apiEndpoint) storage.baseUrl = `${apiEndpoint}/storage/v1`;
  return new GcsStore(storage.bucket(bucket), prefix);
}
