// What a schema says under `language.python`.
import type { PackageModel } from "@purlin/schema";
import { didYouMean, isObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { admitsRuntime, isRange, isRequirement, RUNTIME_FLOOR } from "./requirements.js";

export interface PythonOptions {
  readonly packageName?: string;
  readonly pythonRequires?: string;
  readonly requires?: Readonly<Record<string, string>>;
  readonly readme?: string;
  readonly moduleNameOverrides?: Readonly<Record<string, string>>;
  readonly compatibility?: "" | "tfbridge20" | "kubernetes20";
  readonly inputTypes?: "" | "classes" | "classes-and-dicts";
  readonly liftSingleValueMethodReturns?: boolean;
  readonly pyproject?: { readonly enabled?: boolean };
}

interface Rule {
  readonly wanted: string;
  accepts(value: unknown): boolean;
}

const TEXT: Rule = { wanted: "a string", accepts: (value) => typeof value === "string" };
const SWITCH: Rule = { wanted: "true or false", accepts: (value) => typeof value === "boolean" };
const TEXTS: Rule = {
  wanted: "an object of strings",
  accepts: (value) => isObject(value) && Object.values(value).every((item) => TEXT.accepts(item)),
};

function isDependency([name, wanted]: [string, unknown]): boolean {
  if (typeof wanted !== "string") return false;
  return name === "pulumi" ? admitsRuntime(wanted) : isRequirement(name, wanted);
}

function oneOf(...choices: string[]): Rule {
  const wanted = choices.map((choice) => `"${choice}"`).join(" or ");
  return { wanted, accepts: (value) => value === "" || choices.includes(value as string) };
}

const RULES: Readonly<Record<string, Rule>> = {
  packageName: {
    wanted: "a name of letters, digits, hyphens and underscores that starts with a letter, other than pulumi",
    accepts: (value) => typeof value === "string" && /^(?!pulumi$)([a-z]([\w-]*[a-z\d])?)?$/i.test(value),
  },
  pythonRequires: {
    wanted: 'a range as pip reads it, such as ">=3.10"',
    accepts: (value) => typeof value === "string" && isRange(value),
  },
  requires: {
    wanted: `ranges as pip reads them, such as { "pyyaml": ">=6,<7" }. That of pulumi must allow ${RUNTIME_FLOOR} or later`,
    accepts: (value) => isObject(value) && Object.entries(value).every(isDependency),
  },
  readme: TEXT,
  moduleNameOverrides: TEXTS,
  compatibility: oneOf("tfbridge20", "kubernetes20"),
  inputTypes: oneOf("classes", "classes-and-dicts"),
  liftSingleValueMethodReturns: SWITCH,
  pyproject: {
    wanted: '{ "enabled": true } or { "enabled": false }',
    accepts: (value) =>
      isObject(value) && Object.entries(value).every(([k, on]) => k === "enabled" && SWITCH.accepts(on)),
  },
  // What these three turn on is always on.
  respectSchemaVersion: SWITCH,
  usesIOClasses: SWITCH,
  emitPulumiPluginFile: SWITCH,
};

function refuse(message: string, fix: string): never {
  throw new UserError(message, { code: "codegen/unknown-option", fix });
}

export function checkOptions({ language: { python } }: PackageModel): void {
  if (python === undefined || python === null) return;
  if (!isObject(python)) refuse('"language.python" is not an object.', "Write an object of options, or remove it.");
  for (const [name, value] of Object.entries(python)) {
    const option = JSON.stringify(`language.python.${name}`);
    if (!Object.hasOwn(RULES, name)) {
      const known = Object.keys(RULES);
      refuse(
        `The option ${option} is not built.`,
        didYouMean(name, known) ?? `Remove it. The options are ${known.join(", ")}.`,
      );
    }
    const rule = RULES[name]!;
    if (value !== null && !rule.accepts(value)) {
      refuse(`The option ${option} cannot be ${JSON.stringify(value)}.`, `Write ${rule.wanted}.`);
    }
  }
}

/** Docs and comparisons ask for names without a check, so a value that `checkOptions` refuses is left out. */
export function optionsOf({ language: { python } }: PackageModel): PythonOptions {
  const entries = Object.entries(isObject(python) ? python : {});
  return Object.fromEntries(
    entries.filter(([name, value]) => Object.hasOwn(RULES, name) && RULES[name]!.accepts(value)),
  );
}
