import type * as Blob from "@azure/storage-blob";
import { errorCode, isTruthy, type Env, type StateContext } from "@purlin/support";
import { azureCredential } from "../clients/azure.js";
import { httpStatus } from "../clients/failures.js";
import { loadPeer } from "../clients/peers.js";
import { readBody, uploadLimitMs, withinLimit } from "../clients/time-limits.js";
import { ServiceUrl } from "../clients/url.js";
import {
  ABSENT,
  type Condition,
  type ListedObject,
  type ObjectStore,
  type Revision,
  type StoredObject,
} from "./model.js";

const PARAMETERS = ["storage_account", "domain", "protocol", "cdn", "localemu", "prefix"];
const UNMET_CONDITIONS = ["BlobAlreadyExists", "ConditionNotMet", "BlobNotFound"];

function isUnmetCondition(error: unknown): boolean {
  return UNMET_CONDITIONS.includes(errorCode(error) ?? "");
}

class AzureStore implements ObjectStore {
  constructor(
    private readonly container: Blob.ContainerClient,
    private readonly prefix: string,
  ) {}

  address(key: string): string {
    return `azblob://${this.container.containerName}/${this.prefix}${key}`;
  }

  async get(key: string): Promise<StoredObject | undefined> {
    try {
      const { readableStreamBody, etag } = await withinLimit((abortSignal) =>
        this.blob(key).download(0, undefined, { abortSignal }),
      );
      return { bytes: await readBody(readableStreamBody!), revision: etag ?? "" };
    } catch (error) {
      if (httpStatus(error) === 404 && errorCode(error) !== "ContainerNotFound") return undefined;
      throw error;
    }
  }

  async put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined> {
    const conditions = condition === ABSENT ? { ifNoneMatch: "*" } : { ifMatch: condition };
    try {
      const { etag } = await withinLimit(
        (abortSignal) => this.blob(key).upload(bytes, bytes.length, { abortSignal, conditions }),
        uploadLimitMs(bytes),
      );
      return etag ?? "";
    } catch (error) {
      if (isUnmetCondition(error)) return undefined;
      throw error;
    }
  }

  async list(prefix: string, pageSize?: number): Promise<ListedObject[]> {
    const objects: ListedObject[] = [];
    let continuationToken: string | undefined;
    do {
      const page = await this.listPage(prefix, { maxPageSize: pageSize, continuationToken });
      continuationToken = page.continuationToken;
      for (const { name, properties, metadata } of page.segment.blobItems) {
        // An account with a hierarchical namespace lists its folders too.
        if (metadata?.hdi_isfolder === "true") continue;
        const modified = properties.lastModified.getTime();
        objects.push({ key: name.slice(this.prefix.length), modified, stamp: properties.etag });
      }
    } while (continuationToken);
    return objects;
  }

  async delete(key: string, revision?: Revision): Promise<void> {
    const conditions = { ifMatch: revision };
    try {
      await withinLimit((abortSignal) => this.blob(key).deleteIfExists({ abortSignal, conditions }));
    } catch (error) {
      if (!isUnmetCondition(error)) throw error;
    }
  }

  async close(): Promise<void> {}

  private listPage(
    prefix: string,
    paging: { maxPageSize?: number; continuationToken?: string },
  ): Promise<Blob.ContainerListBlobFlatSegmentResponse> {
    return withinLimit(async (abortSignal) => {
      const listing = this.container.listBlobsFlat({
        abortSignal,
        prefix: this.prefix + prefix,
        includeMetadata: true,
      });
      return (await listing.byPage(paging).next()).value as Blob.ContainerListBlobFlatSegmentResponse;
    });
  }

  private blob(key: string): Blob.BlockBlobClient {
    return this.container.getBlockBlobClient(this.prefix + key);
  }
}

function accountUrl(url: ServiceUrl, env: Env, account: string): string {
  const domain = url.get("domain") ?? (env.AZURE_STORAGE_DOMAIN || "blob.core.windows.net");
  const protocol = url.get("protocol") ?? (env.AZURE_STORAGE_PROTOCOL || "https");
  if (protocol !== "http" && protocol !== "https") throw url.error('needs http or https for "protocol".');
  const isEmulator = url.flag("localemu") || isTruthy(env.AZURE_STORAGE_IS_LOCAL_EMULATOR);
  if (isEmulator || /^(127\.0\.0\.1|localhost)/.test(domain)) return `${protocol}://${domain}/${account}`;
  const isCdn = url.flag("cdn") || isTruthy(env.AZURE_STORAGE_IS_CDN);
  return `${protocol}://${isCdn ? "" : `${account}.`}${domain}`;
}

/** Takes credentials in Pulumi's order: a key, a SAS token, a connection string, and then Azure's own chain. */
function connect(url: ServiceUrl, container: string, context: StateContext): Blob.ContainerClient {
  const { env } = context;
  const sdk = loadPeer<typeof Blob>(["@azure/storage-blob"], "azblob://", context);
  // The bucket retries, and knows what to make of a lost answer.
  const options = { retryOptions: { maxTries: 1 } };
  const account = url.get("storage_account") ?? env.AZURE_STORAGE_ACCOUNT;
  const key = account && env.AZURE_STORAGE_KEY;
  const token = env.AZURE_STORAGE_SAS_TOKEN;
  const connection = env.AZURE_STORAGE_CONNECTION_STRING || env.AZURE_STORAGEBLOB_CONNECTIONSTRING;
  if (connection && !key && !token) return new sdk.ContainerClient(connection, container, options);
  if (!account)
    throw url.error("names no storage account.", "Set AZURE_STORAGE_ACCOUNT, or add ?storage_account=NAME.");
  const address = `${accountUrl(url, env, account)}/${container}`;
  if (key) return new sdk.ContainerClient(address, new sdk.StorageSharedKeyCredential(account, key), options);
  if (token) return new sdk.ContainerClient(`${address}?${token.replace(/^\?/, "")}`, undefined, options);
  return new sdk.ContainerClient(address, azureCredential("azblob:// with no key or token", context), options);
}

export function openStore(text: string, context: StateContext): ObjectStore {
  const url = new ServiceUrl(text);
  url.allowOnly(PARAMETERS);
  const { bucket, prefix } = url.bucketAndPrefix();
  return new AzureStore(connect(url, bucket, context), prefix);
}
