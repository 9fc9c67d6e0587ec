import type * as S3 from "@aws-sdk/client-s3";
import { AWS_PARAMETERS, awsOptions } from "../clients/aws.js";
import { httpStatus } from "../clients/failures.js";
import { loadPeer } from "../clients/peers.js";
import { ServiceUrl } from "../clients/url.js";
import type { StateContext } from "../environment.js";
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

function isNoSuchKey(error: unknown): boolean {
  return error instanceof Error && error.name === "NoSuchKey";
}

class S3Store implements ObjectStore {
  private takesConditions = true;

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
      return { bytes: Buffer.from(await Body!.transformToByteArray()), revision: ETag ?? "" };
    } catch (error) {
      if (isNoSuchKey(error)) return undefined;
      throw error;
    }
  }

  async put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined> {
    const request: S3.PutObjectCommandInput = { ...this.locate(key), ...this.encryption, Body: bytes };
    const sendsCondition = condition !== undefined && this.takesConditions;
    if (sendsCondition) Object.assign(request, condition === ABSENT ? { IfNoneMatch: "*" } : { IfMatch: condition });
    else if (condition !== undefined && ((await this.get(key))?.revision ?? ABSENT) !== condition) return undefined;
    try {
      return (await this.client.putObject(request)).ETag ?? "";
    } catch (error) {
      if (httpStatus(error) === 412 || isNoSuchKey(error)) return undefined;
      if (!sendsCondition || httpStatus(error) !== 501) throw error;
      // Some servers that speak S3 have no conditional writes. The stack's lock then guards the gap, as in Pulumi.
      this.takesConditions = false;
      return this.put(key, bytes, condition);
    }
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
      for (const { Key, LastModified } of page.Contents ?? []) {
        objects.push({ key: Key!.slice(this.prefix.length), modified: LastModified?.getTime() ?? 0 });
      }
      token = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (token);
    return objects;
  }

  async delete(key: string): Promise<void> {
    try {
      await this.client.deleteObject(this.locate(key));
    } catch (error) {
      if (!isNoSuchKey(error)) throw error;
    }
  }

  async close(): Promise<void> {
    this.client.destroy();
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
  byDefault: boolean,
): "WHEN_REQUIRED" | "WHEN_SUPPORTED" | undefined {
  const policy = url.get(name)?.toUpperCase() ?? (byDefault ? undefined : "WHEN_REQUIRED");
  if (policy === undefined || policy === "WHEN_REQUIRED" || policy === "WHEN_SUPPORTED") return policy;
  throw url.error(`needs when_required or when_supported for "${name}".`);
}

export function openStore(text: string, context: StateContext): ObjectStore {
  const url = new ServiceUrl(text);
  url.allowOnly(PARAMETERS);
  const { bucket, prefix } = url.bucketAndPrefix();
  const options = awsOptions(url, context.env, "S3");
  // Other servers often refuse the checksums that Amazon's client adds.
  const isAmazon = options.endpoint === undefined;
  const client = new (loadPeer<typeof S3>(["@aws-sdk/client-s3"], "s3://", context).S3)({
    ...options,
    forcePathStyle: url.flag("s3ForcePathStyle", "use_path_style") || url.flag("hostname_immutable"),
    useAccelerateEndpoint: url.flag("accelerate"),
    requestChecksumCalculation: checksumPolicy(url, "request_checksum_calculation", isAmazon),
    responseChecksumValidation: checksumPolicy(url, "response_checksum_validation", isAmazon),
    followRegionRedirects: true,
    maxAttempts: 1,
  });
  return new S3Store(client, bucket, prefix, encryptionOf(url));
}
