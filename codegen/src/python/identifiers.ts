// Names as Pulumi's generator spells them. Published packages depend on each detail.
import { upperFirst } from "../text/letter-case.js";

/** Those of Python 2 count too. */
const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except exec finally for from global
  if import in is lambda nonlocal not or pass print raise return try while with yield`.split(/\s+/),
);

/** They were published before an `s` could end an acronym. */
const PUBLISHED_NAMES = new Map([
  ["openXJsonSerDe", "open_x_json_ser_de"],
  ["GetPublicIPs", "get_public_i_ps"],
  ["GetUptimeCheckIPs", "get_uptime_check_i_ps"],
]);

const ASCII_NAME = /^[A-Za-z_]\w*$/;
/** A word starts at a capital. The last capital of an acronym starts one too, unless a digit or an `s` follows. */
const ASCII_WORD_START = /(?<=[^A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][^A-Z\ds])/g;

/** Python reads a name in this normal form, and the tables must spell it as Python does. */
function legalCharacters(text: string): string {
  return text.normalize("NFKC").replace(/[^\p{L}\p{Nl}\p{Mn}\p{Mc}\p{Nd}_]|\P{XID_Continue}/gu, "_");
}

function legalStart(name: string): string {
  return ASCII_NAME.test(name) || /^[\p{XID_Start}_]/u.test(name) ? name : `_${name}`;
}

/** In a class, Python rewrites a name that starts with two underscores. */
function usable(name: string): string {
  if (KEYWORDS.has(name)) return `${name}_`;
  return name.startsWith("__") ? name.replace(/^_+/, "_") : name;
}

/** A legal name that is as near to `text` as can be. */
export function identifier(text: string): string {
  return usable(ASCII_NAME.test(text) ? text : legalStart(legalCharacters(text)));
}

/** `sha256Hash` and `SHA256Hash` become `sha256_hash`, and `podIPs` becomes `pod_ips`. */
export function snakeCase(text: string): string {
  if (ASCII_NAME.test(text))
    return PUBLISHED_NAMES.get(text) ?? usable(text.replace(ASCII_WORD_START, "_").toLowerCase());
  const words = legalCharacters(text).replace(/(?<=\P{Lu})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}[^\p{Lu}\p{Nd}s])/gu, "_");
  return identifier(words.toLowerCase());
}

export function className(text: string): string {
  const joined = text.includes("-") ? text.replace(/-+(.?)/g, (_, next: string) => next.toUpperCase()) : text;
  return identifier(upperFirst(joined));
}
