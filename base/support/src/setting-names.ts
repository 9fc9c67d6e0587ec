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

const TUNING = words(
  "timeout retries retry attempts delay backoff interval limit level log logging debug verbose agent tags labels",
);
/** A URL, an absolute path, a host with its port or domain, a UUID, or a region such as `eu-west-1`. */
const ADDRESSES = [
  /^[a-z][\w+.-]*:\/\//i,
  /^(\/|[a-z]:\\)\S/i,
  /^[\w.-]*[a-z.][\w.-]*:\d{2,5}$/i,
  /^([\w-]+\.){2,}[a-z]{2,}$|^\d+(\.\d+){3}$/i,
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
  /^[a-z]{2}(-[a-z]+){1,2}-?\d[a-z]?$/,
];

/** For a program's config, most of which is about other things: the name says so, or the value is an address. */
export function holdsPlace(name: string, value: unknown): boolean {
  if (meaningOfName(name) !== "other") return namesPlace(name);
  return typeof value === "string" && ADDRESSES.some((address) => address.test(value));
}

/** For a provider's own settings: any text may say where its objects are, unless its name shows that it does not. */
export function mayBePlace(name: string, value: unknown): boolean {
  if (meaningOfName(name) !== "other") return namesPlace(name);
  return typeof value === "string" && name !== "version" && !TUNING.has(lastWordOf(name));
}
