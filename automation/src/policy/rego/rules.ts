// Finds the policies in the syntax trees that OPA reports, and reads what they evaluate to.

/** A node of OPA's syntax tree. */
export interface Term {
  readonly type: string;
  readonly value?: any;
}

export interface Module {
  readonly raw: string;
  readonly ast: {
    readonly package: { readonly path: readonly Term[] };
    readonly rules?: readonly {
      readonly head: {
        readonly name?: string;
        readonly ref?: readonly Term[];
        readonly key?: Term;
        readonly args?: Term[];
      };
      readonly annotations?: readonly { readonly title?: string; readonly description?: string }[];
    }[];
  };
}

export interface Rule {
  /** As config names it. */
  readonly name: string;
  /** As a query names it. */
  readonly reference: string;
  readonly description: string | undefined;
  readonly isForStack: boolean;
  readonly isMandatory: boolean;
  /** It collects messages, as opposed to having one value. */
  readonly isSet: boolean;
}

const POLICY_NAME = /^(stack_)?(deny|violation|warn)(_|$)/;

export function findRules(modules: readonly Module[]): Rule[] {
  const rules = new Map<string, Rule>();
  for (const { ast } of modules) {
    const packagePath = ast.package.path.slice(1).map(({ value }) => value as string);
    for (const { head, annotations } of ast.rules ?? []) {
      const name = head.name ?? (head.ref?.[0]?.value as string);
      const [, stack, verb] = POLICY_NAME.exec(name) ?? [];
      if (!verb || head.args?.length) continue;
      const reference = `data${[...packagePath, name].map((part) => `[${JSON.stringify(part)}]`).join("")}`;
      const { title, description = title } = annotations?.[0] ?? {};
      rules.set(reference, {
        name,
        reference,
        description: rules.get(reference)?.description ?? description,
        isForStack: stack !== undefined,
        isMandatory: verb !== "warn",
        isSet: head.key !== undefined,
      });
    }
  }
  return [...rules.values()];
}

export interface Finding {
  readonly message: string;
  readonly urn?: string;
}

/** A message is text, or an object with `msg` and perhaps `urn`. */
export function toFinding(item: unknown): Finding {
  if (typeof item === "string") return { message: item };
  const { msg, message = msg, urn } = (item ?? {}) as Record<string, unknown>;
  return {
    message: typeof message === "string" ? message : JSON.stringify(item),
    urn: typeof urn === "string" ? urn : undefined,
  };
}

/** What a rule's whole value says. */
export function findingsOf(rule: Rule, value: unknown): Finding[] {
  if (value === false || value === null) return [];
  if (value === true) return [{ message: rule.description ?? `The rule ${rule.name} holds.` }];
  if (Array.isArray(value)) return value.map(toFinding);
  return rule.isSet ? Object.keys(value as object).map(toFinding) : [toFinding(value)];
}

/** The value of a term, or `undefined` if it still has a variable or a reference in it. */
export function constantOf({ type, value }: Term): unknown {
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
