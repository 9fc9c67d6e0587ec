// What a program tells Purlin's engine about secrets, beyond Pulumi's protocol.
import { MAX_VALUE_DEPTH, type PropertyMap, type PropertyValue } from "./types.js";

/** The monitor has this feature when it takes the function below. */
export const SECRECY_FEATURE = "purlinSecrecy";
/** Its arguments are a list of values for each kind of `Secrecy`. */
export const SECRECY_FUNCTION = "pulumi:pulumi:purlinSecrecy";

/**
 * The program has marked a value, has been handed a secret with no mark, has computed a text from a secret, or has
 * taken a mark off on purpose.
 */
export type Secrecy = "secret" | "unmarked" | "derived" | "released";

function holdsData(value: object): boolean {
  const isOfSdk = Object.hasOwn(value, "__pulumiResource") || Object.hasOwn(value, "__pulumiOutput");
  return !isOfSdk && Object.prototype.toString.call(value) === "[object Object]";
}

/** The data in a program's value. Resources, Outputs and objects such as a Map have none to tell. */
function plainData(value: unknown, seen: Set<unknown> = new Set(), depth: number = 0): PropertyValue {
  if (typeof value === "string" || typeof value === "number") return value;
  if (typeof value !== "object" || value === null || seen.has(value) || depth > MAX_VALUE_DEPTH / 2) return null;
  seen.add(value);
  if (Array.isArray(value)) return Array.from(value, (item) => plainData(item, seen, depth + 1));
  if (!holdsData(value)) return null;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plainData(member, seen, depth + 1)]));
}

/** Gathers what a program says of secrets while a call is on its way, and sends it in the next. */
export class SecretSignals {
  /** Resolves when the engine has heard all that was told so far. Absent while nothing is on its way. */
  delivery: Promise<void> | undefined;
  #batch: Record<Secrecy, PropertyValue[]> | undefined;

  /** `send` is called at once, and gets the arguments of the call when the batch is full. */
  constructor(private readonly send: (args: Promise<PropertyMap>) => Promise<unknown>) {}

  tell(secrecy: Secrecy, value: unknown): Promise<void> {
    const data = plainData(value);
    if (data === null) return Promise.resolve();
    (this.#batch ?? this.#startBatch())[secrecy].push(data);
    return this.delivery ?? Promise.resolve();
  }

  #startBatch(): Record<Secrecy, PropertyValue[]> {
    const batch = { secret: [], unmarked: [], derived: [], released: [] };
    this.#batch = batch;
    const closed = (this.delivery ?? Promise.resolve()).then(() => {
      this.#batch = undefined;
      return batch;
    });
    // An engine that cannot be reached fails the program's next registration, with a better message.
    const sent = this.send(closed).catch(() => {});
    const delivery = Promise.all([closed, sent]).then(() => {
      if (this.delivery === delivery) this.delivery = undefined;
    });
    this.delivery = delivery;
    return batch;
  }
}
