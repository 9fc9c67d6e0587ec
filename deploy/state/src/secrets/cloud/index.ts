import { randomBytes } from "node:crypto";
import { cloudProvider, overriddenUrl, providerField } from "@purlin/protocol/secrets-providers";
import { didYouMean, isUserError, type StateContext } from "@purlin/support";
import { describeFailure } from "../../clients/failures.js";
import { redactUrl } from "../../clients/url.js";
import { UserError } from "../../error-codes.js";
import { AesCrypter, KEY_BYTES } from "../crypter.js";
import type { Crypter, SecretsProvider } from "../model.js";
import type { KeyService, OpenKeyService } from "./model.js";

const SERVICES = new Map<string, () => Promise<{ openKeyService: OpenKeyService }>>([
  ["awskms", () => import("./aws.js")],
  ["azurekeyvault", () => import("./azure.js")],
  ["gcpkms", () => import("./google.js")],
  ["hashivault", () => import("./vault.js")],
]);

function schemeOf(url: string): string {
  return url.split("://")[0]!;
}

async function useService<Result>(
  url: string,
  context: StateContext,
  use: (service: KeyService) => Promise<Result>,
): Promise<Result> {
  const scheme = schemeOf(url);
  const load = url.includes("://") ? SERVICES.get(scheme) : undefined;
  if (!load) {
    const known = ["passphrase", ...[...SERVICES.keys()].map((name) => `${name}://`)];
    throw new UserError(`${JSON.stringify(redactUrl(url))} is not a secrets provider.`, {
      code: "secrets/unsupported",
      fix: didYouMean(scheme, ["passphrase", ...SERVICES.keys()]) ?? `Use one of: ${known.join(", ")}`,
    });
  }
  try {
    return await use(await (await load()).openKeyService(url, context));
  } catch (cause) {
    if (isUserError(cause)) throw cause;
    throw new UserError(`Could not use the key ${redactUrl(url)}: ${describeFailure(cause)}`, {
      code: "secrets/key-service",
      fix: "Check that the key exists, and that your credentials may encrypt and decrypt with it.",
      cause,
    });
  }
}

function unwrapWith(url: string, wrapped: Buffer, context: StateContext): Promise<Crypter> {
  return useService(url, context, async (service) => {
    const key = await service.unwrap(wrapped);
    if (key.length !== KEY_BYTES) throw new Error(`it gave ${key.length} bytes for a key of ${KEY_BYTES}`);
    return new AesCrypter(key);
  });
}

export async function unlockCloudKey(provider: SecretsProvider, context: StateContext): Promise<Crypter> {
  const url = providerField(provider, "url");
  const wrapped = Buffer.from(providerField(provider, "encryptedkey"), "base64");
  try {
    return await unwrapWith(url, wrapped, context);
  } catch (error) {
    // The override may be the same key by another way, such as without a profile that a CI job lacks.
    const override = overriddenUrl(url, context.env);
    if (override === url || schemeOf(override) !== schemeOf(url)) throw error;
    return unwrapWith(override, wrapped, context).catch(() => Promise.reject(error));
  }
}

export function createCloudKey(
  url: string,
  context: StateContext,
): Promise<{ provider: SecretsProvider; crypter: Crypter }> {
  return useService(url, context, async (service) => {
    const key = randomBytes(KEY_BYTES);
    const { wrapped, pinnedUrl = url } = await service.wrap(key);
    // Credentials that may encrypt but not decrypt would lock the user out of their own secrets.
    if (!key.equals(await service.unwrap(wrapped))) throw new Error("it did not give back what it encrypted");
    return { provider: cloudProvider(pinnedUrl, wrapped.toString("base64")), crypter: new AesCrypter(key) };
  });
}
