import { didYouMean, UserError } from "@purlin/support";

/** The URL with any password or signature hidden. */
export function redactUrl(url: string): string {
  const withoutLogin = url.startsWith("file:") ? url : url.replace(/^([^/]*\/\/[^/:@]*:).*@/s, "$1****@");
  return withoutLogin.replace(/([?&](?:password|sslpassword|sig|token)=)[^&]*/gi, "$1****");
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
    if (!this.host) throw this.error("names no bucket.", `Write it as ${this.scheme}://BUCKET/FOLDER.`);
    const prefix = (this.get("prefix") ?? "") + (this.path ? `${this.path}/` : "");
    return { bucket: this.host, prefix };
  }
}
