import type { ScalarTag, Tags } from "yaml";
import { narrowInteger } from "../json.js";

const INTEGER_TAG = "tag:yaml.org,2002:int";

function parseInteger(text: string): number | bigint {
  const digits = text.replace(/^[-+]|_/g, "").replace(/^0(?=\d)/, "0o");
  const magnitude = BigInt(digits);
  return narrowInteger(text.startsWith("-") ? -magnitude : magnitude);
}

const integer: ScalarTag = {
  tag: INTEGER_TAG,
  default: true,
  identify: (value) => typeof value === "bigint" || Number.isSafeInteger(value),
  test: /^[-+]?(?:0[xX]_*[\da-fA-F][\da-fA-F_]*|0[oO]_*[0-7][0-7_]*|0[bB]_*[01][01_]*|0[0-7_]*|[1-9][\d_]*)$/,
  resolve: parseInteger,
  stringify: ({ value }) => String(value),
};

const zeroPaddedDecimal: ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  test: /^[-+]?0\d+$/,
  resolve: (text) => Number(text),
};

/** Pulumi's YAML library reads `0644` as octal and `1_000` as a number, and a stack must get the same values. */
export function withGoIntegers(tags: Tags): Tags {
  const others = tags.filter((tag) => typeof tag === "string" || tag.tag !== INTEGER_TAG);
  return [integer, ...others, zeroPaddedDecimal];
}
