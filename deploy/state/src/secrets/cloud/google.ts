import type * as Kms from "@google-cloud/kms";
import type { Env, StateContext } from "@purlin/support";
import { httpStatus } from "../../clients/failures.js";
import { googleOptions, withReadableMessage, type GoogleAuthLibrary } from "../../clients/google.js";
import { loadPeer } from "../../clients/peers.js";
import { withinLimit } from "../../clients/time-limits.js";
import { ServiceUrl } from "../../clients/url.js";
import type { KeyService } from "./model.js";

const CLIENT = "@google-cloud/kms";
const PURPOSE = "gcpkms://";
const KEY_NAME = /^projects\/[^/]+\/locations\/[^/]+\/keyRings\/[^/]+\/cryptoKeys\/[^/]+$/;
const CALL_OPTIONS = { timeout: 60_000 };
/** Pulumi refuses the unpadded form. */
const PADDED_BASE64URL = /^([\w-]{4})*([\w-]{2}==|[\w-]{3}=)?$/;
const LOWEST_HTTP_STATUS = 100;

/** The variable with which gcloud is pointed at a private endpoint. */
function endpointOptions(env: Env): { apiEndpoint?: string; port?: number; protocol?: string } {
  const endpoint = env.CLOUDSDK_API_ENDPOINT_OVERRIDES_CLOUDKMS;
  if (!endpoint) return {};
  const { hostname, port, protocol } = new URL(endpoint);
  const defaultPort = protocol === "http:" ? 80 : 443;
  return { apiEndpoint: hostname, port: Number(port || defaultPort), protocol: protocol.slice(0, -1) };
}

function authenticatedData(url: ServiceUrl): Buffer | undefined {
  const text = url.get("additional_authenticated_data");
  if (text === undefined) return undefined;
  if (PADDED_BASE64URL.test(text)) return Buffer.from(text, "base64url");
  throw url.error('needs base64url for "additional_authenticated_data".', "Encode it, and keep the = padding.");
}

/** The client may put a gRPC status in `code`, which would be shown as an HTTP one. */
function rethrowReadably(error: unknown): never {
  const status = httpStatus(error);
  if (error instanceof Error && status !== undefined && status < LOWEST_HTTP_STATUS) {
    throw new Error(error.message, { cause: error });
  }
  throw withReadableMessage(error);
}

export function openKeyService(text: string, context: StateContext): KeyService {
  const url = new ServiceUrl(text);
  url.allowOnly(["additional_authenticated_data"]);
  const name = url.keyName();
  if (!KEY_NAME.test(name)) {
    throw url.error("names no key.", "Write it as gcpkms://projects/P/locations/L/keyRings/R/cryptoKeys/K.");
  }
  const request = { name, additionalAuthenticatedData: authenticatedData(url) };
  const { KeyManagementServiceClient } = loadPeer<typeof Kms>([CLIENT], PURPOSE, context);
  const authLibrary = (): GoogleAuthLibrary =>
    loadPeer([CLIENT, "google-gax", "google-auth-library"], PURPOSE, context);
  const client = new KeyManagementServiceClient({
    ...googleOptions(context, authLibrary),
    ...endpointOptions(context.env),
    // REST: one or two calls are not worth a gRPC channel.
    fallback: true,
  });
  const call = <Result>(send: () => Promise<Result>): Promise<Result> =>
    withinLimit(async () => {
      // Left to the call, a failure to find credentials would also surface as an unhandled rejection.
      await client.initialize();
      return send().catch(rethrowReadably);
    }, CALL_OPTIONS.timeout);
  return {
    async wrap(plaintext) {
      const [{ ciphertext }] = await call(() => client.encrypt({ ...request, plaintext }, CALL_OPTIONS));
      return { wrapped: Buffer.from(ciphertext as Uint8Array) };
    },
    async unwrap(ciphertext) {
      const [{ plaintext }] = await call(() => client.decrypt({ ...request, ciphertext }, CALL_OPTIONS));
      return Buffer.from(plaintext as Uint8Array);
    },
  };
}
