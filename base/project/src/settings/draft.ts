// A file's value with the edits that are not saved yet. An edit costs the same however large the file is.
import { isObject, type JsonObject } from "@purlin/support";
import { setOwn } from "@purlin/support/yaml";
import { valueAt, type ValuePath } from "./value-path.js";

type Container = JsonObject | unknown[];

/** Which places were edited. `true` stands for all of a value. */
type Touched = true | Map<string | number, Touched>;

export interface Edit {
  readonly path: ValuePath;
  /** `undefined` removes. */
  readonly value: unknown;
}

function put(container: Container, step: string | number, value: unknown): void {
  if (Array.isArray(container)) container.splice(Number(step), 1, ...(value === undefined ? [] : [value]));
  else if (value === undefined) delete container[step];
  else setOwn(container, String(step), value);
}

function copyFor(step: string | number, value: unknown): Container {
  if (typeof step === "number") return Array.isArray(value) ? [...(value as unknown[])] : [];
  return isObject(value) ? { ...value } : {};
}

function withTouched(touched: Touched | undefined, [step, ...rest]: ValuePath): Touched {
  if (touched === true || step === undefined) return true;
  const steps = touched ?? new Map<string | number, Touched>();
  return steps.set(step, withTouched(steps.get(step), rest));
}

function overlay(touched: Touched, edited: unknown, under: unknown): unknown {
  if (touched === true) return edited;
  let result: Container | undefined;
  for (const [step, inner] of touched) {
    result ??= copyFor(step, under);
    put(result, step, overlay(inner, valueAt(edited, [step]), valueAt(under, [step])));
  }
  return result ?? under;
}

export class Draft {
  readonly edits: Edit[] = [];
  /** Copies that only this draft holds, and so may be changed in place. */
  readonly #copies = new WeakSet<object>();
  #touched: Touched = new Map();

  constructor(public value: unknown) {}

  apply(edit: Edit): void {
    const { path, value } = edit;
    if (value === undefined && valueAt(this.value, path) === undefined) return;
    this.edits.push(edit);
    this.value = this.#changed(this.value, path, value);
    // The items after one that is removed all move.
    const shiftsItems = value === undefined && typeof path.at(-1) === "number";
    this.#touched = withTouched(this.#touched, shiftsItems ? path.slice(0, -1) : path);
  }

  /** `other` with the edited places taken from this draft. */
  over(other: unknown): unknown {
    return overlay(this.#touched, this.value, other);
  }

  #changed(root: unknown, [step, ...rest]: ValuePath, value: unknown): unknown {
    if (step === undefined) return value;
    const isOwnCopy = this.#copies.has(root as object) && Array.isArray(root) === (typeof step === "number");
    const container = isOwnCopy ? (root as Container) : copyFor(step, root);
    this.#copies.add(container);
    put(container, step, this.#changed(valueAt(container, [step]), rest, value));
    return container;
  }
}
