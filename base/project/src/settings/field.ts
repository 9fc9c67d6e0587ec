import {
  CallersError,
  didYouMean,
  isObject,
  isSlipFor,
  type JsonObject,
  type SourceLocation,
  type UserError,
} from "@purlin/support";
import type { SettingsFile } from "./settings-file.js";
import { formatValuePath, valueAt, type ValuePath } from "./value-path.js";

/** One place in a settings file. Reading it as the wrong kind of value throws an error that points at it. */
export class Field {
  /** `null` reads as not set. */
  readonly value: unknown;

  constructor(
    private readonly file: SettingsFile,
    private readonly errorCode: string,
    readonly path: ValuePath = [],
  ) {
    this.value = valueAt(file.value, path) ?? undefined;
  }

  get at(): SourceLocation {
    return this.file.locate(this.path);
  }

  get isSet(): boolean {
    return this.value !== undefined;
  }

  /** `problem` continues a sentence that starts with the field's name. */
  error(problem: string, fix?: string): UserError {
    return new CallersError(`\`${formatValuePath(this.path)}\` ${problem}`, { code: this.errorCode, at: this.at, fix });
  }

  get(step: string | number): Field {
    return new Field(this.file, this.errorCode, [...this.path, step]);
  }

  text(): string | undefined {
    const { value } = this;
    if (value === undefined || typeof value === "string") return value;
    if (typeof value === "object") throw this.error("must be text.");
    return this.file.writtenText(this.path) ?? JSON.stringify(value);
  }

  requiredText(): string {
    const text = this.text();
    if (text) return text;
    const siblings = valueAt(this.file.value, this.path.slice(0, -1));
    const name = String(this.path.at(-1));
    const typo = Object.keys(siblings ?? {}).find((key) => key !== name && didYouMean(key, [name]));
    throw this.error("is missing.", typo && `Did you mean "${name}" where the file has "${typo}"?`);
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice | undefined {
    const text = this.text();
    if (text === undefined || choices.includes(text as Choice)) return text as Choice | undefined;
    throw this.error(`must be one of: ${choices.join(", ")}.`, didYouMean(text, choices));
  }

  flag(): boolean {
    if (this.value === undefined || typeof this.value === "boolean") return this.value ?? false;
    throw this.error("must be true or false.");
  }

  /** With `knownKeys`, any other key is an error. */
  map(knownKeys?: readonly string[]): Readonly<JsonObject> {
    if (this.value === undefined) return {};
    if (!isObject(this.value)) throw this.error("must be a map of keys and values.");
    const unknown = knownKeys && Object.keys(this.value).find((key) => !knownKeys.includes(key));
    if (unknown === undefined) return this.value;
    const fix = didYouMean(unknown, knownKeys!) ?? `The settings here are: ${knownKeys!.join(", ")}.`;
    throw this.get(unknown).error("is not a known setting.", fix);
  }

  /** For a map that may hold other keys: only a plain slip for a key that is not set is an error. */
  rejectSlips(keys: readonly string[]): void {
    const unset = keys.filter((key) => !this.get(key).isSet);
    for (const [key, field] of this.entries()) {
      const guess = keys.includes(key) ? undefined : unset.find((wanted) => isSlipFor(key, wanted));
      if (guess) throw field.error("is not a known setting.", `Did you mean "${guess}"?`);
    }
  }

  entries(): [string, Field][] {
    return Object.keys(this.map()).map((key) => [key, this.get(key)]);
  }

  items(): Field[] {
    if (this.value === undefined) return [];
    if (!Array.isArray(this.value)) throw this.error("must be a list.");
    return this.value.map((_item, index) => this.get(index));
  }
}
