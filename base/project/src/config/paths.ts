// Keys with `--path`, such as `hosts["a.test"].ports[0]`.
import { parsePropertyPath } from "@purlin/protocol/values";
import { isObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { formatValuePath, valueAt, type ValuePath } from "../settings/value-path.js";
import { fullKey } from "./keys.js";
import type { ConfigValue } from "./model.js";
import { isSecure } from "./values.js";

const DEEPEST_PATH = 64;

export interface ConfigAddress {
  /** Full, such as `aws:region`. */
  readonly key: string;
  /** Within the key's value. */
  readonly path: ValuePath;
}

function badPath(problem: string): UserError {
  return new UserError(problem, { code: "config/invalid-path" });
}

export function parseAddress(text: string, project: string, isPath: boolean): ConfigAddress {
  if (!isPath) return { key: fullKey(text, project), path: [] };
  const [, namespace = "", rest = ""] = /^([^:[]*:(?:config:)?)?(.*)$/s.exec(text)!;
  const [name, ...path] = parsePropertyPath(rest);
  if (typeof name !== "string") throw badPath(`The path ${JSON.stringify(text)} must start with a key's name.`);
  if (path.length > DEEPEST_PATH) throw badPath(`A config path may have at most ${DEEPEST_PATH} steps.`);
  return { key: fullKey(namespace + name, project), path };
}

/** A ciphertext has no parts. */
export function configAt(root: ConfigValue | undefined, path: ValuePath): ConfigValue | undefined {
  const isInsideSecret = path.length > 0 && isSecure(valueAt(root, path.slice(0, -1)));
  return isInsideSecret ? undefined : (valueAt(root, path) as ConfigValue | undefined);
}

function comesToLookSecure(holder: unknown, step: string | number | undefined, value: unknown): boolean {
  if (typeof step !== "string") return false;
  const map = isObject(holder) ? holder : {};
  if (step === "secure") return typeof value === "string" && Object.keys(map).every((key) => key === step);
  return value === undefined && typeof map.secure === "string" && Object.keys(map).length === 2;
}

/** Throws unless `value` can stand at the address without destroying what is above it. `undefined` removes. */
export function checkChange(root: ConfigValue | undefined, { key, path }: ConfigAddress, value: unknown): void {
  for (const [depth, step] of value === undefined ? [] : path.entries()) {
    const holder = valueAt(root, path.slice(0, depth)) ?? undefined;
    const name = formatValuePath([key, ...path.slice(0, depth)]);
    const isScalar = typeof holder !== "object" || isSecure(holder);
    // As in Pulumi, a plain value at the top gives way to a map or a list.
    const isFree = holder === undefined || (depth === 0 && isScalar && !isSecure(holder));
    if (typeof step === "string") {
      if (!isFree && (isScalar || !isObject(holder))) throw badPath(`${name} is not a map, so it has no "${step}".`);
    } else {
      if (!isFree && !Array.isArray(holder)) throw badPath(`${name} is not a list, so it has no item ${step}.`);
      const length = Array.isArray(holder) ? holder.length : 0;
      if (step > length) throw badPath(`${name} has ${length} items, so the next index is ${length}, not ${step}.`);
    }
  }
  if (comesToLookSecure(valueAt(root, path.slice(0, -1)), path.at(-1), value)) {
    throw badPath('A map whose only key is "secure" is reserved for encrypted values.');
  }
}
