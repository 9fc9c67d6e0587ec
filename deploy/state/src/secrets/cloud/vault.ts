// Vault's transit engine. HashiCorp has no client for Node, so this does what its Go client does.
import { setTimeout as sleep } from "node:timers/promises";
import { isObject, parseJsonObject, type JsonObject, type StateContext } from "@purlin/support";
import { httpStatus, isTransient } from "../../clients/failures.js";
import { HttpClient } from "../../clients/http.js";
import { withinLimit } from "../../clients/time-limits.js";
import { ServiceUrl } from "../../clients/url.js";
import { vaultSettings, type VaultSettings } from "../../clients/vault-settings.js";
import type { KeyService, WrappedKey } from "./model.js";

const RETRY_PAUSE_MS = 1000;
/** A standby node sends its callers to the active one. */
const REDIRECTS = [301, 302, 307, 308];
/** A node that has not yet caught up with a write, such as the one that made the token. */
const NOT_CAUGHT_UP = 412;

class TransitKey implements KeyService {
  private readonly http: HttpClient;

  constructor(
    private readonly url: ServiceUrl,
    private readonly settings: VaultSettings,
    { env }: StateContext,
  ) {
    this.http = new HttpClient(env, settings);
  }

  async wrap(key: Buffer): Promise<WrappedKey> {
    const { ciphertext } = await this.call("encrypt", { plaintext: key.toString("base64") });
    return { wrapped: Buffer.from(String(ciphertext)) };
  }

  async unwrap(wrapped: Buffer): Promise<Buffer> {
    const { plaintext } = await this.call("decrypt", { ciphertext: wrapped.toString() });
    return Buffer.from(String(plaintext), "base64");
  }

  private async call(operation: string, body: object): Promise<JsonObject> {
    const { url, settings } = this;
    const steps = [url.get("engine") ?? "transit", operation, url.keyName()].join("/").split("/");
    if (steps.includes("..")) throw url.error('may not hold "..".');
    const target = new URL(`${settings.address}/v1/${steps.map(encodeURIComponent).join("/")}`);
    try {
      return await withinLimit((signal) => this.sendPatiently(target, body, signal), settings.timeLimitMs);
    } finally {
      this.http.close();
    }
  }

  private async sendPatiently(target: URL, body: object, signal: AbortSignal): Promise<JsonObject> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.send(target, body, signal, this.settings.followsRedirects);
      } catch (error) {
        const mayPass = isTransient(error) || httpStatus(error) === NOT_CAUGHT_UP;
        if (!mayPass || attempt > this.settings.retries) throw error;
        await sleep(RETRY_PAUSE_MS * attempt, undefined, { signal });
      }
    }
  }

  private async send(target: URL, body: object, signal: AbortSignal, mayRedirect: boolean): Promise<JsonObject> {
    const response = await this.http.send({
      origin: target.origin,
      path: target.pathname + target.search,
      method: "PUT",
      headers: { ...this.settings.headers },
      body: JSON.stringify(body),
      signal,
      silenceLimitMs: this.settings.timeLimitMs,
    });
    const { statusCode, headers } = response;
    const answer = parseJsonObject(await response.body.text());
    if (mayRedirect && REDIRECTS.includes(statusCode) && typeof headers.location === "string") {
      const next = new URL(headers.location, target);
      if (next.protocol === "https:" || target.protocol === "http:") return this.send(next, body, signal, false);
    }
    if (statusCode === 200 && isObject(answer?.data)) return answer.data;
    const reasons = Array.isArray(answer?.errors) ? answer.errors.join(" ").replace(/\s+/g, " ").trim() : "";
    throw Object.assign(new Error(`Vault answered: ${reasons || "no reason"}`), { statusCode });
  }
}

export function openKeyService(text: string, context: StateContext): KeyService {
  const url = new ServiceUrl(text);
  url.allowOnly(["engine"]);
  return new TransitKey(url, vaultSettings(context), context);
}
