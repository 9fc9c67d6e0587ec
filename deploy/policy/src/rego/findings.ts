// Reads what a rule evaluates to.
import type { Rule } from "./rules.js";
import type { Term } from "./syntax.js";

export interface Finding {
  readonly message: string;
  readonly urn?: string;
}

/** What is left of a query when all that is known has been evaluated: alternatives, each a list of conditions. */
export type Residue = { readonly terms: Term | readonly Term[] }[][];

/** A message is text, or an object with `msg` and perhaps `urn`. */
export function toFinding(item: unknown): Finding {
  if (typeof item === "string") return { message: item };
  const { msg, message = msg, urn } = (item ?? {}) as Record<string, unknown>;
  return {
    message: typeof message === "string" ? message : JSON.stringify(item),
    urn: typeof urn === "string" ? urn : undefined,
  };
}

/** `whenTrue` is the message for a value that says no more than that it holds. */
function findingsIn(value: unknown, whenTrue: string, isObjectRule: boolean): Finding[] {
  if (value === undefined || value === false || value === null) return [];
  if (value === true) return [{ message: whenTrue }];
  if (Array.isArray(value)) return value.map(toFinding);
  if (typeof value !== "object") return [toFinding(value)];
  const members = Object.entries(value);
  if (members.length > 0 && (!isObjectRule || "msg" in value)) return [toFinding(value)];
  return members.flatMap(([key, member]) => findingsIn(member, key, true));
}

/** What a rule's whole value says. */
export function findingsOf(rule: Rule, value: unknown): Finding[] {
  return findingsIn(value, rule.description ?? `The rule ${rule.name} holds.`, rule.shape === "object");
}

/** The value of a term, or `undefined` if it still has a variable or a reference in it. */
function constantOf({ type, value }: Term): unknown {
  if (type === "null") return null;
  if (["string", "number", "boolean"].includes(type)) return value;
  if (type === "array" || type === "set") {
    const items = (value as Term[]).map(constantOf);
    return items.includes(undefined) ? undefined : items;
  }
  if (type !== "object") return undefined;
  const entries = (value as Term[][]).map((pair) => pair.map(constantOf));
  return entries.flat().includes(undefined) ? undefined : Object.fromEntries(entries);
}

/** The value that an alternative gives the query's variable, if no condition is left. */
export function settledValue(alternative: Residue[number]): unknown {
  const terms = alternative.length === 1 ? alternative[0]!.terms : undefined;
  if (!Array.isArray(terms) || terms[0].value[0]?.value !== "eq") return undefined;
  const [left, right] = terms.slice(1) as Term[];
  if (left!.type === "var") return constantOf(right!);
  return right!.type === "var" ? constantOf(left!) : undefined;
}
