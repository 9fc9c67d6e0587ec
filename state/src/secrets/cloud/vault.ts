// Vault's transit engine. HashiCorp has no client for Node, and this takes two requests.
import * as http from "node:http";
import * as https from "node:https";
import { resolve } from "node:path";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "@purlin/support";
import { isTransient } from "../../clients/failures.js";
import { ServiceUrl } from "../../clients/url.js";
import { readIfPresent } from "../../disk.js";
import { isTruthy, type StateContext } from "../../environment.js";
import { isObject, parseJsonObject } from "../../json.js";
import type { KeyService } from "./model.js";

const TIMEOUT_MS = 30_000;
const RETRY_PAUSES_MS = [200, 1000];
/** A standby node sends its callers to the active one. */
const REDIRECTS = [301, 302, 307, 308];

function requestOptions({ env, cwd }: StateContext): https.RequestOptions {
  const file = (path: string | undefined): Buffer | undefined => (path ? readIfPresent(resolve(cwd, path)) : undefined);
  const headers: Record<string, string> = { "content-type": "application/json" };
  const token = env.VAULT_SERVER_TOKEN || env.VAULT_TOKEN;
  if (token) headers["x-vault-token"] = token;
  if (env.VAULT_NAMESPACE) headers["x-vault-namespace"] = env.VAULT_NAMESPACE;
  return {
    method: "PUT",
    headers,
    ca: file(env.VAULT_CACERT),
    cert: file(env.VAULT_CLIENT_CERT),
    key: file(env.VAULT_CLIENT_KEY),
    rejectUnauthorized: !isTruthy(env.VAULT_SKIP_VERIFY),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
}

async function send(
  url: URL,
  body: object,
  context: StateContext,
  mayRedirect = true,
): Promise<Record<string, unknown>> {
  const response = await new Promise<http.IncomingMessage>((answered, failed) => {
    const request = (url.protocol === "https:" ? https : http).request(url, requestOptions(context), answered);
    request.on("error", failed).end(JSON.stringify(body));
  });
  const { statusCode = 0, headers } = response;
  const answer = parseJsonObject(await readText(response));
  if (mayRedirect && REDIRECTS.includes(statusCode) && headers.location) {
    const target = new URL(headers.location, url);
    if (target.protocol === "https:" || url.protocol === "http:") return send(target, body, context, false);
  }
  if (statusCode === 200 && isObject(answer?.data)) return answer.data;
  const reasons = Array.isArray(answer?.errors) ? answer.errors.join(" ").replace(/\s+/g, " ").trim() : "";
  throw Object.assign(new Error(`Vault answered: ${reasons || "no reason"}`), { statusCode });
}

async function sendPatiently(url: URL, body: object, context: StateContext): Promise<Record<string, unknown>> {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await send(url, body, context);
    } catch (error) {
      if (!isTransient(error)) throw error;
      await sleep(pause);
    }
  }
  return send(url, body, context);
}

export function openKeyService(text: string, context: StateContext): KeyService {
  const url = new ServiceUrl(text);
  url.allowOnly(["engine"]);
  const server = context.env.VAULT_SERVER_URL || context.env.VAULT_ADDR;
  if (!server || !/^https?:\/\/./.test(server)) {
    throw new UserError(`The key ${text} needs the address of its Vault server.`, {
      code: "secrets/key-service",
      fix: "Set VAULT_SERVER_URL to its https:// URL, and VAULT_SERVER_TOKEN to a token.",
    });
  }
  const endpoint = (operation: string): URL => {
    const steps = [url.get("engine") ?? "transit", operation, url.keyName()].join("/").split("/");
    if (steps.includes("..")) throw url.error('may not hold "..".');
    return new URL(`${server.replace(/\/+$/, "")}/v1/${steps.map(encodeURIComponent).join("/")}`);
  };
  return {
    async wrap(key) {
      const { ciphertext } = await sendPatiently(endpoint("encrypt"), { plaintext: key.toString("base64") }, context);
      return { wrapped: Buffer.from(String(ciphertext)) };
    },
    async unwrap(wrapped) {
      const { plaintext } = await sendPatiently(endpoint("decrypt"), { ciphertext: wrapped.toString() }, context);
      return Buffer.from(String(plaintext), "base64");
    },
  };
}
