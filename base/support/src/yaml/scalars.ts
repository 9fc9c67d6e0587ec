// What go-yaml makes of a value with no quotes. It reads `0644` as octal and `1_000` as a number, and a stack must get
// the same values from both tools.
const WORDS = new Map<string, null | boolean | number>([
  ...["", "~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
  ...[".nan", ".NaN", ".NAN"].map((word) => [word, NaN] as const),
  ...[".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF"].map((word) => [word, Infinity] as const),
  ...["-.inf", "-.Inf", "-.INF"].map((word) => [word, -Infinity] as const),
]);

const INTEGER = /^[-+]?(?:0x[\da-f]+|0o[0-7]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
/** Longer digits cannot fit in 64 bits, and `BigInt` is slow on very long ones. */
const LONGEST_INTEGER = 100;

function parseInteger(text: string): number | bigint | undefined {
  if (text.length > LONGEST_INTEGER || !INTEGER.test(text)) return undefined;
  const magnitude = BigInt(text.replace(/^[-+]/, "").replace(/^0(?=\d)/, "0o"));
  const integer = text.startsWith("-") ? -magnitude : magnitude;
  const end = text.startsWith("+") ? 2n ** 63n : 2n ** 64n;
  if (integer < -(2n ** 63n) || integer >= end) return undefined;
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

function parseFiniteFloat(text: string): number | undefined {
  return FLOAT.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export function resolvePlain(text: string): null | boolean | number | bigint | string {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (text.startsWith(".")) return parseFiniteFloat(text.replace(/(?<=\d)_(?=\d)/g, "")) ?? text;
  if (!/^[-+\d]/.test(text)) return text;
  const digits = text.replaceAll("_", "");
  return parseInteger(digits) ?? parseFiniteFloat(digits) ?? text;
}
