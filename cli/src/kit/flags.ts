import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";

export interface FlagOptions {
  /** One letter, without the dash. */
  readonly short?: string;
  /** What help calls the value, such as `FILE`. */
  readonly value?: string;
  /** Accepted, but left out of help and completion. */
  readonly hidden?: boolean;
}

export interface Flag<Value = unknown> extends FlagOptions {
  readonly help: string;
  /** A switch takes a value only after `=`, as in `--refresh=false`. */
  readonly isSwitch: boolean;
  readonly choices?: readonly string[];
  /** Makes the value from every use of the flag, in order. A bare switch is `"true"`. */
  read(uses: readonly string[], name: string): Value;
}

/** Flags by camelCase name: `showSecrets` is `--show-secrets`. */
export type Flags = Readonly<Record<string, Flag>>;
export type FlagValues<F extends Flags> = { readonly [Name in keyof F]: ReturnType<F[Name]["read"]> };

export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function badFlagValue(name: string, text: string, fix: string): UserError {
  return new UserError(`"${text}" is not a valid value for --${name}.`, { code: "cli/bad-flag-value", fix });
}

export function requiredFlag<Value>(value: Value | undefined, name: string): Value {
  if (value !== undefined) return value;
  throw new UserError(`--${name} is required.`, { code: "cli/bad-arguments", fix: "See --help for an example." });
}

function readBoolean(text: string, name: string): boolean {
  if (/^(1|t|true)$/i.test(text)) return true;
  if (/^(0|f|false)$/i.test(text)) return false;
  throw badFlagValue(name, text, `Pass --${name} alone, or --${name}=false.`);
}

function readInteger(text: string, name: string): number {
  if (!/^-?\d{1,15}$/.test(text)) throw badFlagValue(name, text, "Pass a whole number.");
  return Number(text);
}

/** As in Pulumi, the last use of a flag wins. */
function lastUse<Value>(parse: (text: string, name: string) => Value): Flag<Value | undefined>["read"] {
  return (uses, name) => uses.map((text) => parse(text, name)).at(-1);
}

export const flag = {
  /** False when left out. */
  boolean(help: string, options?: FlagOptions): Flag<boolean> {
    return { ...options, help, isSwitch: true, read: (uses, name) => lastUse(readBoolean)(uses, name) ?? false };
  },

  /** Undefined when left out, for a switch whose default is true or comes from elsewhere. */
  optionalBoolean(help: string, options?: FlagOptions): Flag<boolean | undefined> {
    return { ...options, help, isSwitch: true, read: lastUse(readBoolean) };
  },

  string(help: string, options?: FlagOptions): Flag<string | undefined> {
    return { ...options, help, isSwitch: false, read: (uses) => uses.at(-1) };
  },

  integer(help: string, options?: FlagOptions): Flag<number | undefined> {
    return { value: "N", ...options, help, isSwitch: false, read: lastUse(readInteger) };
  },

  /** May be repeated. Commas are not special. */
  list(help: string, options?: FlagOptions): Flag<readonly string[]> {
    return { ...options, help, isSwitch: false, read: (uses) => uses };
  },

  /** May be repeated, and each use may hold several values with commas between. */
  commaList(help: string, options?: FlagOptions): Flag<readonly string[]> {
    return { ...options, help, isSwitch: false, read: (uses) => uses.flatMap((use) => use.split(",")).filter(Boolean) };
  },

  /** For safeguards: an empty item, as from a variable that is not set, is an error. */
  fullCommaList(help: string, options?: FlagOptions): Flag<readonly string[]> {
    const read = (uses: readonly string[], name: string): string[] => {
      const items = uses.flatMap((use) => use.split(","));
      if (items.includes("")) throw badFlagValue(name, uses.join(","), "Give a path, or leave the flag out.");
      return items;
    };
    return { ...options, help, isSwitch: false, read };
  },

  choice<const Choice extends string>(
    choices: readonly Choice[],
    help: string,
    options?: FlagOptions,
  ): Flag<Choice | undefined> {
    const parse = (text: string, name: string): Choice => {
      const choice = choices.find((candidate) => candidate === text);
      if (choice !== undefined) return choice;
      throw badFlagValue(name, text, didYouMean(text, choices) ?? `Pass one of: ${choices.join(", ")}.`);
    };
    return { value: choices.join("|"), ...options, help, choices, isSwitch: false, read: lastUse(parse) };
  },

  /** A flag of Pulumi's that Purlin does not have. Using it is an error, unless it is turned off or empty. */
  refused(fix: string, options?: FlagOptions): Flag<undefined> {
    const read = (uses: readonly string[], name: string): undefined => {
      if (uses.every((text) => text === "false" || text === "")) return;
      throw new UserError(`Purlin does not support --${name}.`, { code: "cli/unsupported-flag", fix });
    };
    return { ...options, help: fix, hidden: true, isSwitch: options?.value === undefined, read };
  },
};

export const stackFlag = flag.string("The stack to act on, instead of the selected one", { short: "s", value: "NAME" });
export const jsonFlag = flag.boolean("Print JSON", { short: "j" });
export const yesFlag = flag.boolean("Go ahead without asking", { short: "y" });
