// A provider's own notes on a resource. Only those of Terraform's older SDK have a form that we know.

/** Where that SDK keeps timeouts, in nanoseconds. */
const SDK_TIMEOUTS_KEY = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";

const SDK_NOTE = String.raw`("schema_version":"\d+"|"${SDK_TIMEOUTS_KEY}":\{("[a-z]+":\d+,?)*\})`;
const ONLY_SDK_NOTES = new RegExp(String.raw`^(null|\{(${SDK_NOTE},?)*\})?$`);

export function mayHoldSecrets(privateData: Uint8Array): boolean {
  return !ONLY_SDK_NOTES.test(Buffer.from(privateData).toString());
}

export function withPrivateTimeout(privateData: Uint8Array, operation: string, seconds: number): Uint8Array {
  const text = Buffer.from(privateData).toString();
  if (!text.includes(SDK_TIMEOUTS_KEY)) return privateData;
  const notes = JSON.parse(text) as Record<string, object | undefined>;
  const timeouts = { ...notes[SDK_TIMEOUTS_KEY], [operation]: Math.round(seconds * 1e9) };
  return Buffer.from(JSON.stringify({ ...notes, [SDK_TIMEOUTS_KEY]: timeouts }));
}
