// Terraform's addresses of modules and providers, as a state file writes them.

/** Of an instance, under `count` or `for_each`. */
export type InstanceKey = string | number | undefined;

export interface Call {
  readonly name: string;
  readonly key: InstanceKey;
}

/** One configuration of a provider. */
export interface ProviderAddress {
  /** Such as `registry.opentofu.org/hashicorp/aws`. */
  readonly source: string;
  /** What tells it from the root module's default one: its module, its alias and its key. */
  readonly qualifiers: readonly string[];
}

/** The source of what Terraform serves itself, such as `terraform_data`. */
export const BUILT_IN = "terraform.io/builtin/terraform";

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const KEY = String.raw`(?:\[(\d+|${QUOTED})\])?`;
const NAME = String.raw`[^.[\]"]+`;
const MODULE_CALL = new RegExp(String.raw`module\.(${NAME})${KEY}(?:\.|$)`, "y");
/** Terraform 0.12 wrote `provider.aws`, with no source. */
const PROVIDER = new RegExp(String.raw`^provider(?:\["([^"]+)"\]|\.(${NAME}))(?:\.(${NAME}))?${KEY}$`);
const HCL_ESCAPE = /\\U([\da-f]{8})|\\u([\da-f]{4})|\\(.)|([$%])\4(?=\{)/gi;
const LETTER_ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

function parseKey(text: string | undefined): InstanceKey {
  if (text === undefined) return undefined;
  if (!text.startsWith('"')) return Number(text);
  return text.slice(1, -1).replace(HCL_ESCAPE, (match, long?: string, short?: string, letter?: string) => {
    const hex = long ?? short;
    if (hex) return Number.parseInt(hex, 16) > 0x10ffff ? match : String.fromCodePoint(Number.parseInt(hex, 16));
    return letter === undefined ? match.charAt(0) : (LETTER_ESCAPES[letter] ?? letter);
  });
}

/** The module calls that an address starts with, and the rest of it. */
export function splitModules(address: string): { calls: Call[]; rest: string } {
  const calls: Call[] = [];
  for (let offset = 0; ; offset = MODULE_CALL.lastIndex) {
    MODULE_CALL.lastIndex = offset;
    const match = MODULE_CALL.exec(address);
    if (!match) return { calls, rest: address.slice(offset) };
    calls.push({ name: match[1]!, key: parseKey(match[2]) });
  }
}

export function wordsOf({ name, key }: Call): string[] {
  return key === undefined ? [name] : [name, String(key)];
}

export function parseProviderAddress(address: string): ProviderAddress | undefined {
  const { calls, rest } = splitModules(address);
  const match = PROVIDER.exec(rest);
  if (!match) return undefined;
  const [, full, legacy, alias, key] = match;
  const own = alias === undefined ? [] : wordsOf({ name: alias, key: parseKey(key) });
  // `-` is the namespace of a provider that a state of 0.12 named.
  const source = full?.replace("/-/", "/hashicorp/") ?? (legacy === "terraform" ? BUILT_IN : `hashicorp/${legacy}`);
  return { source, qualifiers: [...calls.flatMap(wordsOf), ...own] };
}

export function formatCall({ name, key }: Call): string {
  return key === undefined ? name : `${name}[${JSON.stringify(key)}]`;
}

export function formatModules(calls: readonly Call[]): string[] {
  return calls.map((call) => `module.${formatCall(call)}`);
}
