import { DAY, HOUR, MINUTE, toRfc3339 } from "../time.js";

export interface Moment {
  readonly iso: string;
  /** Such as `2026-01-31 12:00:00 UTC`. */
  readonly exact: string;
  /** Such as `5 minutes ago`. */
  readonly relative: string;
}

const UNITS = [
  ["year", 365 * DAY],
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
] as const;
const WORDS = new Intl.RelativeTimeFormat("en");

/** `time` is in milliseconds since 1970, or in RFC 3339. */
export function momentOf(time: number | string | undefined): Moment | undefined {
  const milliseconds = new Date(time ?? NaN).getTime();
  if (Number.isNaN(milliseconds)) return undefined;
  const ahead = milliseconds - Date.now();
  const [unit, length] = UNITS.find(([, size]) => Math.abs(ahead) >= size) ?? [];
  const iso = toRfc3339(milliseconds);
  const relative = unit && length ? WORDS.format(Math.round(ahead / length), unit) : "just now";
  return { iso, relative, exact: iso.replace("T", " ").replace(/\.\d+Z$/, " UTC") };
}
