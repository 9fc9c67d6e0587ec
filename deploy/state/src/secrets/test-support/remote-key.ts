import { setImmediate } from "node:timers/promises";
import { instantKey } from "../../test-support/updates.js";

/** A key that stays in a service: each call is a request, which `calls` lists with its number of texts. */
export function remoteKey() {
  const calls = [];
  const request = (verb) => async (texts) => {
    calls.push(`${verb} ${texts.length}`);
    await key.beforeAnswer();
    return (await instantKey("remote").unlock())[verb](texts);
  };
  const crypter = { encrypt: request("encrypt"), decrypt: request("decrypt") };
  const secrets = { provider: { type: "remote" }, unlock: async () => crypter };
  const keyring = { open: () => secrets, create: async () => secrets };
  const key = { calls, secrets, keyring, keyFor: () => secrets, beforeAnswer: () => setImmediate() };
  return key;
}
