// The key of a stack never leaves the server. Texts and ciphertexts travel in base64.
import type { BatchDecryptResponse } from "@purlin/state/service-api";
import { shorten } from "@purlin/support";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import { route, STACK, type Route } from "../http/route.js";
import { base64, listOf, object, orNull, text } from "../http/schemas.js";
import { seal, unseal } from "../keys/sealing.js";
import { Refusal } from "../refusal.js";
import { findStack } from "../stacks/rows.js";

const CRYPTO = { method: "POST", access: "deployer", large: true, noTransaction: true } as const;

async function keyOf(call: Call, stack: string): Promise<Buffer> {
  return call.keys.stackKey(call.db, await findStack(call, stack));
}

async function encrypt(call: Call, stack: string, plaintexts: readonly (string | null)[]): Promise<string[]> {
  const key = await keyOf(call, stack);
  return plaintexts.map((plaintext) => seal(key, Buffer.from(plaintext ?? "", "base64")));
}

/** Nothing is decrypted for the caller until the audit log has it. */
async function decrypt(
  call: Call,
  stack: string,
  ciphertexts: readonly string[],
  isPartial: boolean,
): Promise<BatchDecryptResponse> {
  const key = await keyOf(call, stack);
  const opened = ciphertexts.flatMap((ciphertext) => {
    const plaintext = unseal(key, ciphertext);
    if (!plaintext && !isPartial)
      throw new Refusal(400, `A secret is damaged, or is not under the key of stack ${stack}.`);
    return plaintext ? [[ciphertext, plaintext.toString("base64")] as const] : [];
  });
  await audit(call, "secret.decrypt", stack, { count: opened.length });
  return { plaintexts: Object.fromEntries(opened) };
}

/** A stack on a passphrase or a key service is decrypted by the client, which says so here. */
function decryptionNotice(path: string): Route {
  return route<{ secretName?: string; commandName?: string }>({
    method: "POST",
    url: `${STACK}/decrypt/${path}`,
    access: "reader",
    body: object({}, { secretName: text, commandName: text }),
    async handle(call, { stack, body }) {
      await findStack(call, stack);
      await audit(call, "secret.decrypt", stack, { byClient: shorten(body.secretName ?? body.commandName ?? "", 200) });
    },
  });
}

export const secretRoutes: readonly Route[] = [
  route<{ plaintext: string | null }>({
    ...CRYPTO,
    url: `${STACK}/encrypt`,
    body: object({ plaintext: orNull(base64) }),
    handle: async (call, { stack, body }) => ({ ciphertext: (await encrypt(call, stack, [body.plaintext]))[0] }),
  }),
  route<{ plaintexts: (string | null)[] | null }>({
    ...CRYPTO,
    url: `${STACK}/batch-encrypt`,
    body: object({ plaintexts: orNull(listOf(orNull(base64))) }),
    handle: async (call, { stack, body }) => ({ ciphertexts: await encrypt(call, stack, body.plaintexts ?? []) }),
  }),
  route<{ ciphertext: string }>({
    ...CRYPTO,
    url: `${STACK}/decrypt`,
    body: object({ ciphertext: base64 }),
    async handle(call, { stack, body: { ciphertext } }) {
      return { plaintext: (await decrypt(call, stack, [ciphertext], false)).plaintexts[ciphertext] };
    },
  }),
  route<{ ciphertexts: string[] | null }>({
    ...CRYPTO,
    url: `${STACK}/batch-decrypt`,
    body: object({ ciphertexts: orNull(listOf(text)) }),
    handle: (call, { stack, body, query }) => decrypt(call, stack, body.ciphertexts ?? [], query.partial === "true"),
  }),
  decryptionNotice("log-decryption"),
  decryptionNotice("log-batch-decryption"),
];
