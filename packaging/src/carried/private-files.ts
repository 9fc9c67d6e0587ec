// Files that hold secrets by their nature. A version on npm cannot be taken back, so none gets there by accident.
import { readFileSync, statSync } from "node:fs";
import { UserError } from "../error-codes.js";

const LARGEST_READ = 2 ** 20;

const BY_PATH: [RegExp, string][] = [
  [/(^|\/)(\.env(?!.*\.(example|sample|template)$)(\.[^/]*)?|[^/]+\.env|\.envrc)$/, "a file of environment variables"],
  [/(^|\/)(\.npmrc|\.netrc|\.pypirc|\.pgpass|\.git-credentials|credentials(\.json)?)$/, "a file of credentials"],
  [/(^|\/)id_(rsa|dsa|ecdsa|ed25519)$|\.(key|p12|pfx|jks)$/, "a private key"],
  [/\.(tfstate(\.backup)?|tfvars)$|(^|\/)\.pulumi\//, "the state or the settings of a stack"],
];

const BY_TEXT: [RegExp, string][] = [
  // A line of the key must follow, since code that reads keys has the heading too.
  [
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(\s|\\[rn]){1,8}[A-Za-z\d+/]{40}|AGE-SECRET-KEY-1[A-Z\d]{58}/,
    "a private key",
  ],
  [/^\s*\{\s*"version":\s*\d+,\s*("features":\s*\[[^\]]*\],\s*)?"(deployment|checkpoint)":/, "the state of a stack"],
];

/** What it is, such as "a private key", if it is private. `path` is where it would go, with forward slashes. */
export function privateKind(path: string, file: string): string | undefined {
  const named = BY_PATH.find(([pattern]) => pattern.test(path));
  if (named || statSync(file).size > LARGEST_READ) return named?.[1];
  const text = readFileSync(file, "utf8");
  return BY_TEXT.find(([pattern]) => pattern.test(text))?.[1];
}

export function refusePrivateFile(path: string, file: string, fix: string): void {
  const kind = privateKind(path, file);
  if (!kind) return;
  throw new UserError(`This looks like ${kind}, and everyone who installs the package would get it.`, {
    code: "package/private-data",
    at: { file },
    fix,
  });
}
