import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { encryptOne } from "./batches.js";
import type { Crypter } from "./model.js";

export const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** AES-256-GCM in Pulumi's form: `v1:NONCE:CIPHERTEXT`, both in base64, with the tag after the ciphertext. */
export class AesCrypter implements Crypter {
  readonly #key: Buffer;

  constructor(key: Buffer) {
    this.#key = key;
  }

  async encrypt(plaintexts: readonly string[]): Promise<string[]> {
    return plaintexts.map((plaintext) => this.#seal(plaintext));
  }

  async decrypt(ciphertexts: readonly string[]): Promise<(string | undefined)[]> {
    return ciphertexts.map((ciphertext) => this.#open(ciphertext));
  }

  wrapKeyWith(other: Crypter): Promise<string> {
    return encryptOne(other, this.#key.toString("base64"));
  }

  #seal(plaintext: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#key, nonce);
    const sealed = Buffer.concat([cipher.update(plaintext, "utf8"), cipher.final(), cipher.getAuthTag()]);
    return `v1:${nonce.toString("base64")}:${sealed.toString("base64")}`;
  }

  #open(ciphertext: string): string | undefined {
    const [version, nonce = "", body = "", ...rest] = ciphertext.split(":");
    if (version !== "v1" || rest.length > 0) return undefined;
    const sealed = Buffer.from(body, "base64");
    try {
      const options = { authTagLength: TAG_BYTES };
      const decipher = createDecipheriv("aes-256-gcm", this.#key, Buffer.from(nonce, "base64"), options);
      decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(sealed.subarray(0, -TAG_BYTES)), decipher.final()]).toString("utf8");
    } catch {
      return undefined;
    }
  }
}
