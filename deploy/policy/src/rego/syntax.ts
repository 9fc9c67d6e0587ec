// The syntax trees that OPA reports for a pack's modules.

export interface Term {
  readonly type: string;
  readonly value?: any;
}

/** One of the definitions that make up a rule. */
export interface Definition {
  readonly head: {
    readonly name?: string;
    readonly ref?: readonly Term[];
    readonly key?: Term;
    readonly value?: Term;
    readonly args?: readonly Term[];
  };
  readonly body?: unknown;
  readonly else?: unknown;
  readonly annotations?: readonly { readonly title?: string; readonly description?: string }[];
}

export interface Module {
  readonly id: string;
  readonly ast: {
    readonly package: { readonly path: readonly Term[] };
    readonly imports?: unknown;
    readonly rules?: readonly Definition[];
  };
}

/** The names with which a reference starts, up to its first variable. */
function fixedStart([first, ...rest]: readonly Term[]): string[] {
  const end = rest.findIndex(({ type }) => type !== "string");
  return [first!, ...(end < 0 ? rest : rest.slice(0, end))].map(({ value }) => value as string);
}

export function headNames({ head }: Definition): string[] {
  return head.ref ? fixedStart(head.ref) : [head.name!];
}

function* termsIn(node: unknown): Generator<Term> {
  if (typeof node !== "object" || node === null) return;
  if ("type" in node && "value" in node) yield node as Term;
  for (const member of Object.values(node)) yield* termsIn(member);
}

function codeOf({ ast }: Module, definitions: readonly Definition[]): unknown[] {
  return [ast.imports, definitions.map(({ head, body, else: otherwise }) => [head.key, head.value, body, otherwise])];
}

/** The variables, keys and strings that a definition uses. */
export function wordsOf(module: Module, definition: Definition): Set<string> {
  const values = [...termsIn(codeOf(module, [definition]))].map(({ value }) => value as unknown);
  return new Set(values.filter((value) => typeof value === "string"));
}

/** The places under `data` that the pack reads. An empty path stands for all of it. */
export function dataPaths(modules: readonly Module[]): string[][] {
  const terms = modules.flatMap((module) => [...termsIn(codeOf(module, module.ast.rules ?? []))]);
  const isData = (term: Term | undefined): boolean => term?.type === "var" && term.value === "data";
  const references = terms.filter(({ type }) => type === "ref").map(({ value }) => value as Term[]);
  const starts = new Set(references.map(([first]) => first));
  if (terms.some((term) => isData(term) && !starts.has(term))) return [[]];
  return references.filter(([first]) => isData(first)).map((reference) => fixedStart(reference).slice(1));
}
