// A package.json is published whole, so one with a credential in it is refused.
import { UserError } from "../error-codes.js";
import type { PackageFiles } from "../packages/source.js";

const NPM_CREDENTIAL = /(^|:)_(auth|authToken|password)$/;
/** A name alone, as in `git@`, is no secret, but a token may stand in its place. */
const IN_ADDRESS = /^[a-z+]+:\/\/([^/@:\s]*:[^/@\s]+|[^/@:\s]{30,})@/i;

/** The keys that lead to the first credential. */
function credentialIn(value: unknown, keys: readonly string[]): readonly string[] | undefined {
  if (typeof value === "string") {
    const isCredential = NPM_CREDENTIAL.test(keys.at(-1) ?? "") || IN_ADDRESS.test(value);
    return isCredential && !/\$\{\w+\}/.test(value) ? keys : undefined;
  }
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return members.map(([key, member]) => credentialIn(member, [...keys, key])).find(Boolean);
}

/** The provider's own package.json goes into the package too, with the fields that the package's leaves out. */
export function checkHasNoCredentials(files: PackageFiles, paths: readonly string[]): void {
  for (const path of paths) {
    const keys = credentialIn(JSON.parse(String(files.get(path)?.content ?? "{}")), []);
    if (!keys) continue;
    throw new UserError(`The package would publish the credential under ${keys.join(" > ")} of its package.json.`, {
      code: "package/private-data",
      fix: "Take it out of the provider's package.json or schema. A registry's token belongs in .npmrc.",
    });
  }
}
