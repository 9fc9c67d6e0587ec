// Finds the policies among a pack's rules.
import { closest } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { headNames, wordsOf, type Definition, type Module } from "./syntax.js";

export interface Rule {
  /** As config names it. */
  readonly name: string;
  /** Under `data`. */
  readonly path: readonly string[];
  readonly description: string | undefined;
  readonly isForStack: boolean;
  readonly isMandatory: boolean;
  /** One value, a set of messages, or an object of either, as `deny[key]` and `deny.part` make. */
  readonly shape: "value" | "set" | "object";
  /** What it and the rules that it calls mention, and so all that it can read by name. */
  readonly words: ReadonlySet<string>;
}

interface Parsed {
  readonly module: Module;
  readonly definition: Definition;
  readonly names: readonly string[];
  readonly words: ReadonlySet<string>;
}

const POLICY_NAME = /^(stack_)?(deny|violation|warn)(_|$)/;
const MANDATORY_LOOKALIKE = /^(stack_?)?(deny|denies|denied$|violat)/i;
const NAMING =
  "Start a policy's name with deny, violation or warn, alone or before _, or with stack_ and one of those.";

/** The place of the policy's name in a head such as `network.deny`, or -1. */
function policyIndex({ definition, names }: Parsed): number {
  return definition.head.args?.length ? -1 : names.findIndex((name) => POLICY_NAME.test(name));
}

function reachableWords(name: string, all: readonly Parsed[]): Set<string> {
  const words = new Set<string>();
  const visit = (wanted: string): void => {
    for (const called of all.filter(({ names }) => names.includes(wanted))) {
      const fresh = [...called.words].filter((word) => !words.has(word));
      for (const word of fresh) words.add(word);
      fresh.forEach(visit);
    }
  };
  visit(name);
  return words;
}

function looksMandatory(name: string): boolean {
  const verb = name.replace(/^stack_/, "").split("_")[0]!;
  return MANDATORY_LOOKALIKE.test(name) || closest(verb, ["deny", "violation"]) !== undefined;
}

/** A rule such as `denyPublic` that nothing calls was meant as a policy, and would never run. */
function refuseLookalikes(all: readonly Parsed[]): void {
  for (const parsed of all.filter((candidate) => policyIndex(candidate) < 0)) {
    const name = parsed.names.find(looksMandatory);
    if (name === undefined || all.some(({ words }) => words.has(name))) continue;
    throw new UserError(`The rule "${name}" in ${parsed.module.id} looks like a policy, but would never run.`, {
      code: "policy/failed",
      fix: `${NAMING} A policy takes no arguments.`,
    });
  }
}

function shapeOf({ head }: Definition, index: number): Rule["shape"] {
  if (head.ref && head.ref.length > index + 1) return "object";
  return head.key ? "set" : "value";
}

export function findRules(pack: string, modules: readonly Module[]): Rule[] {
  const all = modules.flatMap((module) =>
    (module.ast.rules ?? []).map((definition): Parsed => {
      return { module, definition, names: headNames(definition), words: wordsOf(module, definition) };
    }),
  );
  refuseLookalikes(all);
  const rules = new Map<string, Rule>();
  for (const parsed of all.filter((candidate) => policyIndex(candidate) >= 0)) {
    const { module, definition, names } = parsed;
    const index = policyIndex(parsed);
    const name = names[index]!;
    const [, stack, verb] = POLICY_NAME.exec(name)!;
    const path = [
      ...module.ast.package.path.slice(1).map(({ value }) => value as string),
      ...names.slice(0, index + 1),
    ];
    const known = rules.get(JSON.stringify(path));
    const { title, description = title } = definition.annotations?.[0] ?? {};
    rules.set(JSON.stringify(path), {
      name,
      path,
      description: known?.description ?? description,
      isForStack: stack !== undefined,
      isMandatory: verb !== "warn",
      shape: shapeOf(definition, index),
      words: known?.words ?? reachableWords(name, all),
    });
  }
  if (rules.size > 0) return [...rules.values()];
  throw new UserError(`The policy pack ${pack} has no policy.`, { code: "policy/failed", fix: NAMING });
}
