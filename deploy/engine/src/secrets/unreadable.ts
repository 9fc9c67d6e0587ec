import { someValue, unreadableSecretIn, type PropertyValue } from "@purlin/protocol/values";
import { UserError } from "../error-codes.js";

/** The SDKs refuse to hand such a secret out. This stops one that got past them, before any provider sees it. */
export function refuseUnreadableSecrets(values: PropertyValue): void {
  someValue(values, (value) => {
    const problem = unreadableSecretIn(value);
    if (problem) throw new UserError(problem, { code: "secrets/unreadable-output" });
    return false;
  });
}
