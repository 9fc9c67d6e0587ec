// The OpenPGP signature over a release's checksums.
import { messageOf } from "@purlin/support";
import * as openpgp from "openpgp";

export type SignatureVerdict =
  { readonly problem: string } | { readonly problem?: undefined; readonly keyId: string; readonly hasExpired: boolean };

const { binary, text } = openpgp.enums.signature;

/** Releases that OpenTofu accepts are signed with SHA-1 too. */
const CONFIG = { ...openpgp.config, rejectMessageHashAlgorithms: openpgp.config.rejectHashAlgorithms };

const hasPassed = (time: Date | number | null): boolean => time !== null && Number(time) <= Date.now();

async function verifyWith(
  key: openpgp.Key,
  packet: openpgp.SignaturePacket,
  document: Uint8Array,
): Promise<SignatureVerdict> {
  const keyId = key.getKeyID().toHex().toUpperCase();
  if (await key.isRevoked()) return { problem: `the key ${keyId} is revoked` };
  const type = packet.signatureType;
  if (type !== binary && type !== text) return { problem: "it is not the signature of a file" };
  const [signer] = key.getKeys(packet.issuerKeyID);
  const [content] = (await openpgp.createMessage({ binary: document })).packets;
  // Checked as of the day it was made, and apart from the key's dates, so that the caller can judge what has expired.
  await packet.verify(signer!.keyPacket, type, content!, packet.created ?? undefined, true, CONFIG);
  const ends = [await key.getExpirationTime(), await signer!.getExpirationTime(), packet.getExpirationTime()];
  return { keyId, hasExpired: ends.some(hasPassed) };
}

export async function verifySignature(
  document: Uint8Array,
  signature: Uint8Array,
  armoredKeys: readonly string[],
): Promise<SignatureVerdict> {
  try {
    const { packets } = await openpgp.readSignature({ binarySignature: signature });
    const keyrings = await Promise.all(armoredKeys.map((armored) => openpgp.readKeys({ armoredKeys: armored })));
    for (const packet of packets) {
      const key = keyrings.flat().find((each) => each.getKeys(packet.issuerKeyID).length > 0);
      if (key) return await verifyWith(key, packet, document);
    }
    return { problem: "it was made with none of the registry's keys" };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
