// Terraform's numbers have any precision. Those that a double would round are kept as text.

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?$/i;
const INTEGER = /^[+-]?\d+$/;
const DOUBLE_DIGITS = 17;

export function fromInteger(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

export function fromDouble(value: number): number | string {
  return Number.isInteger(value) ? fromInteger(BigInt(value)) : value;
}

/** Gives nothing for text that is no number. */
export function fromDecimal(text: string): number | string | undefined {
  if (INTEGER.test(text)) return fromInteger(BigInt(text));
  if (!DECIMAL.test(text)) return undefined;
  const digits = text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
  return digits.length <= DOUBLE_DIGITS && Number.isFinite(Number(text)) ? fromDouble(Number(text)) : text;
}

/** As Terraform sends it. Fractions go as text: 0.1 means one tenth, not the double nearest to it. */
export function toWireNumber(value: number | string): number | bigint | string {
  if (typeof value === "number" && (value === (value | 0) || !Number.isFinite(value))) return value;
  const text = String(value);
  return INTEGER.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text) ? BigInt(text) : text;
}
