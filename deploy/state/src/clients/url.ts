import { unescape } from "node:querystring";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";

const MASK = "****";
const SECRET_NAME = /pass(?!file)|pwd|secret|token|sig|credential|^sas|(?<!ssl)key$/i;
const ESCAPE_PASSWORD = "Escape any /, ? or @ in a password, as %2F, %3F or %40.";

/** Hides the values of secret parameters, in a URL, a connection string or a message that quotes one. */
export function redactParameters(text: string): string {
  const redactPart = (part: string): string => {
    const pairs = [...part.matchAll(/(?<=^|[?; ])([\w%.-]+)=/g)];
    const secret = pairs.find(([, name]) => SECRET_NAME.test(unescape(name!)));
    if (!secret) return part;
    const end = secret.index + secret[0].length;
    // This may be the inside of a password with no escapes, which `redactUrl` knows by the @ after it.
    return part.slice(0, end) + MASK + (part.includes("@", end) ? `@${MASK}` : "");
  };
  return text.split("&").map(redactPart).join("&");
}

/** The URL with any password, token or signature hidden, however badly it is formed. */
export function redactUrl(url: string): string {
  const redacted = redactParameters(url);
  if (url.startsWith("file:")) return redacted;
  const [, scheme = "", login, after] = /^([\w+.-]*:\/+)?(.*)((?:@|%40).*)$/s.exec(redacted) ?? [];
  if (login === undefined) return redacted;
  const colon = login.search(/:|%3A/i);
  if (colon !== -1) return `${scheme}${login.slice(0, colon)}:${MASK}${after}`;
  // Alone before the host, it is a database's user, and elsewhere a token.
  return scheme.startsWith("postgres") || /[/?]/.test(login) ? redacted : scheme + MASK + after;
}

/** A backend's or a key's URL, as `SCHEME://HOST/PATH?PARAMETERS`. The host may be an ARN, which `URL` refuses. */
export class ServiceUrl {
  readonly scheme: string;
  readonly host: string;
  /** Without slashes at either end. */
  readonly path: string;
  readonly parameters: URLSearchParams;

  constructor(private readonly text: string) {
    const [, scheme = "", host = "", path = "", query = ""] =
      /^(\w+):\/\/([^/?]*)([^?]*)(?:\?(.*))?$/s.exec(text) ?? [];
    this.scheme = scheme;
    this.host = host;
    this.parameters = new URLSearchParams(query);
    this.path = this.decode(path).replace(/^\/+|\/+$/g, "");
    // Part of a password would be taken for a host or a path, and shown as one.
    if (host.includes(":") && path.includes("@")) throw this.error("has no valid host.", ESCAPE_PASSWORD);
    if (host.includes("@") && !scheme.startsWith("postgres")) {
      throw this.error("holds credentials, which it does not take.", "Put them in the service's usual variables.");
    }
  }

  decode(part: string): string {
    try {
      return decodeURIComponent(part);
    } catch {
      throw this.error("has a % that starts no escape.", "Write it as %25.");
    }
  }

  /** The host and the path as one name. */
  keyName(): string {
    const name = [this.host, this.path].filter(Boolean).join("/");
    if (!name) throw this.error("names no key.");
    return name;
  }

  /** `problem` continues a sentence that starts with the URL. */
  error(problem: string, fix?: string): UserError {
    return new UserError(`The URL ${redactUrl(this.text)} ${problem}`, { code: "backend/invalid-url", fix });
  }

  allowOnly(names: readonly string[], isAlsoAllowed: (name: string) => boolean = () => false): void {
    const unknown = [...this.parameters.keys()].find((name) => !names.includes(name) && !isAlsoAllowed(name));
    if (unknown === undefined) return;
    if (this.host.includes(":") && this.text.includes("@", this.text.indexOf("?"))) {
      throw this.error("has an unknown parameter.", ESCAPE_PASSWORD);
    }
    const choices = names.length > 0 ? `The parameters are: ${names.join(", ")}.` : "It takes none.";
    throw this.error(`has the unknown parameter "${unknown}".`, didYouMean(unknown, names) ?? choices);
  }

  /** The value of the first of these parameters that is set. */
  get(...names: readonly string[]): string | undefined {
    return names.map((name) => this.parameters.get(name)).find(Boolean) ?? undefined;
  }

  flag(...names: readonly string[]): boolean {
    const text = this.get(...names) ?? "false";
    if (!/^(1|t|true|0|f|false)$/i.test(text)) throw this.error(`needs true or false for "${names[0]}".`);
    return /^[1t]/i.test(text);
  }

  /** The bucket or container, and what to put before each key. */
  bucketAndPrefix(): { bucket: string; prefix: string } {
    if (!this.host || this.host.includes(":"))
      throw this.error("names no bucket.", `Write it as ${this.scheme}://BUCKET/FOLDER.`);
    const prefix = (this.get("prefix") ?? "") + (this.path ? `${this.path}/` : "");
    return { bucket: this.host, prefix };
  }
}
