// Terraform's numbers have any precision. Those that a double would round are kept as text.

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,4}))?$/i;
const INTEGER = /^-?\d+$/;
/** Any decimal number with no more digits than this comes back from a double as it was written. */
const FAITHFUL_DIGITS = 15;

/** As Terraform writes a number: with no exponent and no needless zero. Gives nothing for text that is no number. */
export function plainDecimal(text: string): string | undefined {
  const match = DECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const point = whole.length + Number(exponent);
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const before = digits.slice(0, Math.max(0, point)).replace(/^0+/, "") || "0";
  const after = digits.slice(Math.max(0, point)).replace(/(?<!0)0+$/, "");
  const magnitude = after === "" ? before : `${before}.${after}`;
  return sign === "-" && magnitude !== "0" ? `-${magnitude}` : magnitude;
}

export function fromInteger(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** `1e23` means that power of ten and `2 ** 63` that power of two, although a double holds only the latter. */
export function fromDouble(value: number): number | string {
  if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
  const wasWrittenInDecimal = Number(value.toPrecision(FAITHFUL_DIGITS)) === value;
  return wasWrittenInDecimal ? plainDecimal(String(value))! : String(BigInt(value));
}

/** Gives nothing for text that is no number. */
export function fromDecimal(text: string): number | string | undefined {
  const decimal = plainDecimal(text);
  if (decimal === undefined) return undefined;
  if (INTEGER.test(decimal)) return fromInteger(BigInt(decimal));
  const nearest = Number(decimal);
  return plainDecimal(String(nearest)) === decimal ? nearest : decimal;
}

/** As Terraform sends it. Fractions go as text: 0.1 means one tenth, not the double nearest to it. */
export function toWireNumber(value: number | string): number | bigint | string {
  if (typeof value === "number" && (value === (value | 0) || !Number.isFinite(value))) return value;
  const text = String(value);
  return INTEGER.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text) ? BigInt(text) : text;
}
