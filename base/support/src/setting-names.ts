// No protocol says which of a provider's settings let it in, and which say where its objects are. Names do.
const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

const CREDENTIAL = words(
  "token secret password passwd passphrase pass pwd key apikey credential credentials cert certificate jwt user username client",
);
const REGION = words("region zone location");
const CONNECTION = words("kubeconfig connection dsn url uri endpoint");
const OWNER = words(
  "account project tenant subscription org organization owner team workspace namespace database cluster context " +
    "environment profile role endpoints host hostname address addr server domain port site",
);
/** These end a name without saying what it is about, as in `accessKeyId` and `connectionString`. */
const FILLER = words("id name arn string file path data");

export type Meaning = "credential" | "region" | "owner" | "other";

function lastWordOf(name: string): string {
  const parts = name.split(/[^a-zA-Z0-9]+|(?<=[a-z0-9])(?=[A-Z])/).map((part) => part.toLowerCase());
  return parts.findLast((part) => !FILLER.has(part)) ?? "";
}

export function meaningOfName(name: string): Meaning {
  const last = lastWordOf(name);
  if (CREDENTIAL.has(last)) return "credential";
  if (REGION.has(last)) return "region";
  return OWNER.has(last) || CONNECTION.has(last) ? "owner" : "other";
}

/** Such a setting names a server, and may hold the credentials for it too. */
export function namesConnection(name: string): boolean {
  return CONNECTION.has(lastWordOf(name));
}

/** Under another value of such a setting, a provider is likely to see other objects. */
export function namesPlace(name: string): boolean {
  return ["region", "owner"].includes(meaningOfName(name));
}
