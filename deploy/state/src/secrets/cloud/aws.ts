import type * as Kms from "@aws-sdk/client-kms";
import type { StateContext } from "@purlin/support";
import { AWS_PARAMETERS, awsSettings } from "../../clients/aws.js";
import { loadPeer } from "../../clients/peers.js";
import { ServiceUrl } from "../../clients/url.js";
import type { KeyService } from "./model.js";

const CONTEXT_PREFIX = "context_";

/** `awskms://KEY_ID`, `awskms://alias/NAME` or `awskms:///ARN`. */
export async function openKeyService(text: string, context: StateContext): Promise<KeyService> {
  const url = new ServiceUrl(text);
  url.allowOnly(AWS_PARAMETERS, (name) => name.startsWith(CONTEXT_PREFIX));
  const KeyId = url.keyName();
  const pairs = [...url.parameters].filter(([name]) => name.startsWith(CONTEXT_PREFIX));
  const entries = pairs.map(([name, value]) => [name.slice(CONTEXT_PREFIX.length), value] as const);
  const EncryptionContext = entries.length > 0 ? Object.fromEntries(entries) : undefined;
  const { options } = await awsSettings(url, context, "KMS");
  const region = url.get("region") ?? /^arn:[^:]*:kms:([^:]+):/.exec(KeyId)?.[1] ?? options.region;
  const client = new (loadPeer<typeof Kms>(["@aws-sdk/client-kms"], "awskms://", context).KMS)({ ...options, region });
  return {
    async wrap(Plaintext) {
      const { CiphertextBlob } = await client.encrypt({ KeyId, Plaintext, EncryptionContext });
      return { wrapped: Buffer.from(CiphertextBlob!) };
    },
    async unwrap(CiphertextBlob) {
      return Buffer.from((await client.decrypt({ CiphertextBlob, EncryptionContext })).Plaintext!);
    },
  };
}
