import { didYouMean } from "@purlin/support";
import { RunError } from "./errors.js";
import { makeOutput } from "./output/output.js";
import { NO_DEPENDENCIES, settled } from "./output/state.js";
import type { Output } from "./output/types.js";
import { allConfig, getConfig, isConfigSecret } from "./runtime/config.js";
import { getProject } from "./runtime/settings.js";

export interface StringConfigOptions<K extends string = string> {
  allowedValues?: K[];
  minLength?: number;
  maxLength?: number;
  pattern?: string | RegExp;
}

export interface NumberConfigOptions {
  min?: number;
  max?: number;
}

/** Turns a setting's text into its value, or calls `reject` with what the value must be. */
type Parser<T> = (text: string, reject: (requirement: string) => never) => T;

function asString<K extends string>(options: StringConfigOptions<K> = {}): Parser<K> {
  const { allowedValues, minLength, maxLength, pattern } = options;
  return (text, reject) => {
    if (allowedValues && !allowedValues.includes(text as K)) reject(`one of ${JSON.stringify(allowedValues)}`);
    if (minLength !== undefined && text.length < minLength) reject(`at least ${minLength} characters long`);
    if (maxLength !== undefined && text.length > maxLength) reject(`at most ${maxLength} characters long`);
    if (pattern !== undefined && !new RegExp(pattern).test(text)) reject(`a match for ${String(new RegExp(pattern))}`);
    return text as K;
  };
}

function asBoolean(): Parser<boolean> {
  return (text, reject) => (text === "true" || text === "false" ? text === "true" : reject("true or false"));
}

function asNumber({ min, max }: NumberConfigOptions = {}): Parser<number> {
  return (text, reject) => {
    const value = parseFloat(text);
    if (Number.isNaN(value)) reject("a number");
    if (min !== undefined && value < min) reject(`at least ${min}`);
    if (max !== undefined && value > max) reject(`at most ${max}`);
    return value;
  };
}

function asObject<T>(): Parser<T> {
  return (text, reject) => {
    try {
      return JSON.parse(text) as T;
    } catch {
      return reject("valid JSON");
    }
  };
}

function optional<T>(key: string, parse: Parser<T>, secret: boolean = false): T | undefined {
  const text = getConfig(key);
  if (text === undefined) return undefined;
  return parse(text, (requirement) => {
    const shown = secret || isConfigSecret(key) ? "[secret]" : `'${text}'`;
    throw new RunError(`Configuration '${key}' must be ${requirement}, but it is ${shown}.`);
  });
}

function required<T>(key: string, parse: Parser<T>, secret: boolean = false): T {
  const value = optional(key, parse, secret);
  if (value !== undefined) return value;
  const command = `purlin config set ${secret ? "--secret " : ""}${key} <value>`;
  const lines = [`Missing required configuration variable '${key}'`, `Set it with \`${command}\`.`];
  const guess = didYouMean(key, Object.keys(allConfig()));
  throw new RunError([...lines, ...(guess ? [guess] : [])].join("\n"));
}

function toSecret<T>(value: T): Output<T> {
  return makeOutput(Promise.resolve(settled(value, true, true, NO_DEPENDENCIES)));
}

function optionalSecret<T>(key: string, parse: Parser<T>): Output<T> | undefined {
  const value = optional(key, parse, true);
  return value === undefined ? undefined : toSecret<T>(value);
}

function requiredSecret<T>(key: string, parse: Parser<T>): Output<T> {
  return toSecret(required(key, parse, true));
}

/** The stack's settings in one namespace. `get...` gives `undefined` for a missing key, and `require...` throws. */
export class Config {
  readonly name: string;

  /** The namespace is the project's name unless one is given. */
  constructor(name: string = getProject()) {
    this.name = name.replace(/:config$/, "");
  }

  get<K extends string = string>(key: string, opts?: StringConfigOptions<K>): K | undefined {
    return optional(`${this.name}:${key}`, asString(opts));
  }

  getSecret<K extends string = string>(key: string, opts?: StringConfigOptions<K>): Output<K> | undefined {
    return optionalSecret(`${this.name}:${key}`, asString(opts));
  }

  getBoolean(key: string): boolean | undefined {
    return optional(`${this.name}:${key}`, asBoolean());
  }

  getSecretBoolean(key: string): Output<boolean> | undefined {
    return optionalSecret(`${this.name}:${key}`, asBoolean());
  }

  getNumber(key: string, opts?: NumberConfigOptions): number | undefined {
    return optional(`${this.name}:${key}`, asNumber(opts));
  }

  getSecretNumber(key: string, opts?: NumberConfigOptions): Output<number> | undefined {
    return optionalSecret(`${this.name}:${key}`, asNumber(opts));
  }

  getObject<T>(key: string): T | undefined {
    return optional(`${this.name}:${key}`, asObject<T>());
  }

  getSecretObject<T>(key: string): Output<T> | undefined {
    return optionalSecret(`${this.name}:${key}`, asObject<T>());
  }

  require<K extends string = string>(key: string, opts?: StringConfigOptions<K>): K {
    return required(`${this.name}:${key}`, asString(opts));
  }

  requireSecret<K extends string = string>(key: string, opts?: StringConfigOptions<K>): Output<K> {
    return requiredSecret(`${this.name}:${key}`, asString(opts));
  }

  requireBoolean(key: string): boolean {
    return required(`${this.name}:${key}`, asBoolean());
  }

  requireSecretBoolean(key: string): Output<boolean> {
    return requiredSecret(`${this.name}:${key}`, asBoolean());
  }

  requireNumber(key: string, opts?: NumberConfigOptions): number {
    return required(`${this.name}:${key}`, asNumber(opts));
  }

  requireSecretNumber(key: string, opts?: NumberConfigOptions): Output<number> {
    return requiredSecret(`${this.name}:${key}`, asNumber(opts));
  }

  requireObject<T>(key: string): T {
    return required(`${this.name}:${key}`, asObject<T>());
  }

  requireSecretObject<T>(key: string): Output<T> {
    return requiredSecret(`${this.name}:${key}`, asObject<T>());
  }
}
