// The signed list of a release's checksums, which is what a first pin trusts.
import { UserError } from "../error-codes.js";
import { withRetries } from "../install/download.js";
import { get, shownUrl } from "../install/http.js";
import { formatAddress, PUBLIC_HOSTS, type ProviderAddress } from "./address.js";
import type { Context } from "./cache-folder.js";

/** What a registry says of a release for this machine. */
export interface Download {
  readonly url: string;
  readonly filename: string | undefined;
  readonly hash: string;
  readonly sumsUrl: string | undefined;
  readonly signatureUrl: string | undefined;
  /** In ASCII armor. */
  readonly keys: readonly string[];
}

const MOST_BYTES = 1024 * 1024;

export function badChecksum(address: ProviderAddress, problem: string): UserError {
  return new UserError(`${problem}, which the registry gives for ${formatAddress(address)}.`, {
    code: "terraform/bad-checksum",
    fix: "Nothing was installed. Try again, and tell the registry's owners if it stays so.",
  });
}

function badSignature(address: ProviderAddress, problem: string): UserError {
  return new UserError(`The signature of ${formatAddress(address)} cannot be verified: ${problem}.`, {
    code: "terraform/bad-signature",
    fix: "Nothing was installed. Tell the provider's author. A copy that you trust can be added as a file or from a mirror.",
  });
}

function readSmallFile(context: Context, url: string): Promise<Buffer> {
  return withRetries(async () => {
    let content = Buffer.alloc(0);
    for await (const { bytes } of get(url, {}, context)) {
      content = Buffer.concat([content, bytes]);
      if (content.length > MOST_BYTES) break;
    }
    return content;
  }, context.signal);
}

/** OpenTofu's registry has no key for some providers. */
function mayBeUnsigned({ env }: Context, { host }: ProviderAddress, { keys }: Download): boolean {
  if (keys.length > 0 || env.OPENTOFU_ENFORCE_GPG_VALIDATION === "true") return false;
  return host === PUBLIC_HOSTS[0];
}

async function requireSigned(
  context: Context,
  address: ProviderAddress,
  { keys, signatureUrl }: Download,
  sums: Buffer | undefined,
): Promise<void> {
  if (keys.length === 0) throw badSignature(address, "the registry gives no signing key");
  if (!sums || signatureUrl === undefined) throw badSignature(address, "the registry gives no signed checksums");
  const { verifySignature } = await import("./signature.js");
  const verdict = await verifySignature(sums, await readSmallFile(context, signatureUrl), keys);
  if (verdict.problem !== undefined) throw badSignature(address, verdict.problem);
  const { keyId, hasExpired } = verdict;
  if (hasExpired && context.env.OPENTOFU_ENFORCE_GPG_EXPIRATION === "true") {
    throw badSignature(address, `the key ${keyId} has expired`);
  }
  context.log(`${formatAddress(address)} is signed with the ${hasExpired ? "expired " : ""}key ${keyId}`);
}

/** The checksums of the release's archives, for every platform. */
export async function signedHashes(context: Context, address: ProviderAddress, download: Download): Promise<string[]> {
  const { hash, filename, sumsUrl } = download;
  const sums = sumsUrl === undefined ? undefined : await readSmallFile(context, sumsUrl);
  if (mayBeUnsigned(context, address, download)) context.log(`${formatAddress(address)} is not signed`);
  else await requireSigned(context, address, download, sums);
  if (sumsUrl === undefined) return [hash];

  const lines = [...String(sums).matchAll(/^([0-9a-f]{64})[ \t]+\*?(\S+\.zip)\r?$/gm)];
  const listed = lines.map(([, digest, name]) => ({ hash: `zh:${digest}`, name }));
  if (!listed.some((each) => each.hash === hash && each.name === (filename ?? each.name))) {
    throw badChecksum(
      address,
      `${shownUrl(sumsUrl)} does not list ${filename ?? "an archive"} with the checksum ${hash}`,
    );
  }
  return listed.map((each) => each.hash);
}
