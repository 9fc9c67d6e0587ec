import { didYouMean } from "@purlin/support";
import { UserError } from "./error-codes.js";

/** A type, or the texts that are allowed. */
type Rule = "boolean" | "string" | readonly string[];
type ValueOf<R> = R extends "boolean" ? boolean : R extends readonly (infer Choice)[] ? Choice : string;
export type OptionsOf<Rules> = { readonly [Name in keyof Rules]?: ValueOf<Rules[Name]> };

export function badOption(problem: string, fix?: string): UserError {
  return new UserError(problem, { code: "program/runtime-option", at: { file: "Pulumi.yaml" }, fix });
}

function expectation(rule: Rule): string {
  if (typeof rule !== "string") return `one of ${rule.join(", ")}`;
  return rule === "boolean" ? "true or false" : "text";
}

/** Checks the `runtime.options` of a project. */
export function readOptions<Rules extends Readonly<Record<string, Rule>>>(
  rules: Rules,
  options: Readonly<Record<string, unknown>> = {},
): OptionsOf<Rules> {
  const given = Object.entries(options).filter(([, value]) => value !== null && value !== undefined);
  for (const [name, value] of given) {
    const names = Object.keys(rules);
    if (!names.includes(name)) {
      const fix = didYouMean(name, names) ?? `The options are ${names.join(", ")}.`;
      throw badOption(`This runtime has no option "${name}".`, fix);
    }
    const rule = rules[name]!;
    const fits = typeof rule === "string" ? typeof value === rule : rule.includes(value as string);
    if (!fits) throw badOption(`The runtime option "${name}" must be ${expectation(rule)}.`);
  }
  return Object.fromEntries(given) as OptionsOf<Rules>;
}
