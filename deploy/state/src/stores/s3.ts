import type * as S3 from "@aws-sdk/client-s3";
import type { StateContext } from "@purlin/support";
import { AWS_PARAMETERS, awsSettings, type AwsSettings } from "../clients/aws.js";
import { httpStatus } from "../clients/failures.js";
import { loadPeer } from "../clients/peers.js";
import { readBody } from "../clients/time-limits.js";
import { ServiceUrl } from "../clients/url.js";
import {
  ABSENT,
  type Condition,
  type ListedObject,
  type ObjectStore,
  type Revision,
  type StoredObject,
} from "./model.js";

const PARAMETERS = [
  ...AWS_PARAMETERS,
  "s3ForcePathStyle",
  "use_path_style",
  "ssetype",
  "kmskeyid",
  "accelerate",
  "prefix",
];
const ENCRYPTION_TYPES = ["AES256", "aws:kms", "aws:kms:dsse"] as const;

type Encryption = Pick<S3.PutObjectCommandInput, "ServerSideEncryption" | "SSEKMSKeyId">;
type Conditions = Pick<S3.PutObjectCommandInput, "IfMatch" | "IfNoneMatch">;
type Verb = "put" | "delete";

function isNoSuchKey(error: unknown): boolean {
  return error instanceof Error && error.name === "NoSuchKey";
}

function isUnmetCondition(error: unknown): boolean {
  return httpStatus(error) === 412 || isNoSuchKey(error);
}

function wasRetried(error: unknown): boolean {
  return ((error as S3.S3ServiceException).$metadata.attempts ?? 1) > 1;
}

class S3Store implements ObjectStore {
  /** What the server has answered "not implemented" to, when it came with a condition. */
  private readonly takesNoCondition = new Set<Verb>();
  private wantsBareTags = false;

  constructor(
    private readonly client: S3.S3,
    private readonly bucket: string,
    private readonly prefix: string,
    private readonly encryption: Encryption,
  ) {}

  address(key: string): string {
    return `s3://${this.bucket}/${this.prefix}${key}`;
  }

  async get(key: string): Promise<StoredObject | undefined> {
    try {
      const { Body, ETag } = await this.client.getObject(this.locate(key));
      return { bytes: await readBody(Body as NodeJS.ReadableStream), revision: ETag ?? "" };
    } catch (error) {
      if (isNoSuchKey(error)) return undefined;
      throw error;
    }
  }

  async put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined> {
    const request: S3.PutObjectCommandInput = { ...this.locate(key), ...this.encryption, Body: bytes };
    const write = async (conditions: Conditions): Promise<Revision> => {
      try {
        return (await this.client.putObject({ ...request, ...conditions })).ETag ?? "";
      } catch (error) {
        // The client tries again by itself, and an earlier try may have been carried out with its answer lost.
        const stored = isUnmetCondition(error) && wasRetried(error) ? await this.get(key) : undefined;
        if (stored?.bytes.equals(bytes)) return stored.revision;
        throw error;
      }
    };
    return condition === undefined ? write({}) : this.sendIf("put", key, condition, write);
  }

  async list(prefix: string, pageSize?: number): Promise<ListedObject[]> {
    const objects: ListedObject[] = [];
    let token: string | undefined;
    do {
      const request = {
        Bucket: this.bucket,
        Prefix: this.prefix + prefix,
        MaxKeys: pageSize,
        ContinuationToken: token,
      };
      const page = await this.client.listObjectsV2(request);
      for (const { Key, LastModified, ETag } of page.Contents ?? []) {
        objects.push({ key: Key!.slice(this.prefix.length), modified: LastModified?.getTime() ?? 0, stamp: ETag });
      }
      token = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (token);
    return objects;
  }

  async delete(key: string, revision?: Revision): Promise<void> {
    const remove = (conditions: Conditions): Promise<unknown> =>
      this.client.deleteObject({ ...this.locate(key), ...conditions });
    try {
      await (revision === undefined ? remove({}) : this.sendIf("delete", key, revision, remove));
    } catch (error) {
      if (!isNoSuchKey(error)) throw error;
    }
  }

  async close(): Promise<void> {
    this.client.destroy();
  }

  /** Resolves with nothing if the condition does not hold. */
  private async sendIf<Result>(
    verb: Verb,
    key: string,
    condition: Condition,
    send: (conditions: Conditions) => Promise<Result>,
  ): Promise<Result | undefined> {
    // The stack's lock then guards the gap between the look and the write, as in Pulumi.
    if (this.takesNoCondition.has(verb)) return (await this.revisionOf(key)) === condition ? send({}) : undefined;
    try {
      return await (condition === ABSENT ? send({ IfNoneMatch: "*" }) : this.sendIfMatch(key, condition, send));
    } catch (error) {
      if (isUnmetCondition(error)) return undefined;
      if (httpStatus(error) !== 501) throw error;
      this.takesNoCondition.add(verb);
      return this.sendIf(verb, key, condition, send);
    }
  }

  /** Ceph and Spaces hand out a quoted ETag, and match only the bare one. Either way the server decides. */
  private async sendIfMatch<Result>(
    key: string,
    revision: Revision,
    send: (conditions: Conditions) => Promise<Result>,
  ): Promise<Result> {
    const bare = revision.replace(/^"(.*)"$/, "$1");
    if (this.wantsBareTags) return send({ IfMatch: bare });
    try {
      return await send({ IfMatch: revision });
    } catch (error) {
      if (httpStatus(error) !== 412 || (await this.revisionOf(key)) !== revision) throw error;
      const result = await send({ IfMatch: bare });
      this.wantsBareTags = true;
      return result;
    }
  }

  private async revisionOf(key: string): Promise<Condition> {
    try {
      return (await this.client.headObject(this.locate(key))).ETag ?? "";
    } catch (error) {
      if (httpStatus(error) === 404) return ABSENT;
      throw error;
    }
  }

  private locate(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + key };
  }
}

function encryptionOf(url: ServiceUrl): Encryption {
  const name = url.get("ssetype");
  const type = ENCRYPTION_TYPES.find((known) => known.toLowerCase() === name?.toLowerCase());
  if (name && !type) throw url.error('has an unknown "ssetype".', `Use one of: ${ENCRYPTION_TYPES.join(", ")}.`);
  return { ServerSideEncryption: type, SSEKMSKeyId: url.get("kmskeyid") };
}

function checksumPolicy(
  url: ServiceUrl,
  name: string,
  { setting, hasOwnEndpoint }: AwsSettings,
): "WHEN_REQUIRED" | "WHEN_SUPPORTED" | undefined {
  // Other servers often refuse the checksums that Amazon's client adds.
  const policy = (url.get(name) ?? setting(name))?.toUpperCase() ?? (hasOwnEndpoint ? "WHEN_REQUIRED" : undefined);
  if (policy === undefined || policy === "WHEN_REQUIRED" || policy === "WHEN_SUPPORTED") return policy;
  throw url.error(`needs when_required or when_supported for "${name}".`);
}

export async function openStore(text: string, context: StateContext): Promise<ObjectStore> {
  const url = new ServiceUrl(text);
  url.allowOnly(PARAMETERS);
  const { bucket, prefix } = url.bucketAndPrefix();
  const settings = await awsSettings(url, context, "S3");
  const client = new (loadPeer<typeof S3>(["@aws-sdk/client-s3"], "s3://", context).S3)({
    ...settings.options,
    forcePathStyle: url.flag("s3ForcePathStyle", "use_path_style") || url.flag("hostname_immutable"),
    useAccelerateEndpoint: url.flag("accelerate"),
    requestChecksumCalculation: checksumPolicy(url, "request_checksum_calculation", settings),
    responseChecksumValidation: checksumPolicy(url, "response_checksum_validation", settings),
    followRegionRedirects: true,
  });
  return new S3Store(client, bucket, prefix, encryptionOf(url));
}
