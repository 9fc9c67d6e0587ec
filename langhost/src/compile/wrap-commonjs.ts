// In a compiler's CommonJS output, the `require` that an import statement became is made to yield its specifier.
import type { AnyNode, CallExpression, Program } from "acorn";
import { ancestor, simple } from "acorn-walk";
import type { Edits } from "./edits.js";
import type { Interop } from "./options.js";

export interface ImportRules {
  readonly interop: Interop;
  /** Of the source's import and export statements. A `require` that the user wrote stays one. */
  readonly staticImports: readonly string[];
  readonly defaultImports: readonly string[];
  /** Packages whose `import()` is left to Node. */
  readonly untouchedImports: readonly string[];
}

function calleeName(node: AnyNode | undefined): string | undefined {
  if (node?.type !== "CallExpression") return undefined;
  const { callee } = node;
  const name = callee.type === "MemberExpression" ? callee.property : callee;
  return name.type === "Identifier" ? name.name : undefined;
}

const isAdapter = (node: AnyNode | undefined): node is CallExpression =>
  ["__importStar", "__importDefault"].includes(calleeName(node) ?? "");

/** `import(x)` becomes `Promise.resolve().then(() => require(x))`. The parents are given from the inside out. */
function isDynamicImport([callback, call]: readonly AnyNode[]): boolean {
  if (callback?.type !== "ArrowFunctionExpression" || call?.type !== "CallExpression") return false;
  const { callee } = call;
  return calleeName(call) === "then" && callee.type === "MemberExpression" && calleeName(callee.object) === "resolve";
}

function variablesWhoseDefaultIsRead(program: Program): Set<string> {
  const names = new Set<string>();
  simple(program, {
    MemberExpression({ object, property, computed }) {
      const name =
        property.type === "Identifier" && !computed ? property.name : property.type === "Literal" && property.value;
      if (object.type === "Identifier" && name === "default") names.add(object.name);
    },
  });
  return names;
}

/** Gives the specifiers that the module yields. */
export function editCommonJs(program: Program, edits: Edits, rules: ImportRules): string[] {
  const imports: string[] = [];
  const readsDefault = variablesWhoseDefaultIsRead(program);

  function editStaticImport(
    call: CallExpression,
    specifier: string,
    adapter: CallExpression | undefined,
    holder: AnyNode,
  ): void {
    const variable =
      holder.type === "VariableDeclarator" && holder.id.type === "Identifier" ? holder.id.name : undefined;
    const needsDefault = variable === undefined || readsDefault.has(variable);
    const isLenient = rules.interop === "where-needed";
    if (adapter && isLenient && !needsDefault && calleeName(adapter) === "__importStar")
      edits.overwrite(adapter.callee, "");
    const lacksAdapter = !adapter && isLenient && variable !== undefined && rules.defaultImports.includes(specifier);
    edits.overwrite(call.callee, lacksAdapter && needsDefault ? "__load.withDefault(yield " : "(yield");
    edits.insert(call.end, ")");
  }

  ancestor(program, {
    CallExpression(call, _state, ancestors) {
      if (call.callee.type !== "Identifier" || call.callee.name !== "require") return;
      const parents = ancestors.slice(0, -1).reverse();
      const adapter = isAdapter(parents[0]) ? (parents.shift() as CallExpression) : undefined;
      if (adapter && rules.interop === "none") edits.overwrite(adapter.callee, "");
      const [argument] = call.arguments;
      const specifier = argument?.type === "Literal" ? String(argument.value) : undefined;
      if (isDynamicImport(parents)) {
        // A function that was serialized runs with a plain `require`.
        if (!rules.untouchedImports.includes(specifier ?? ""))
          edits.overwrite(call.callee, "(require.later || require)");
        return;
      }
      const isTopLevel = !parents.some(({ type }) => /Function|Class|Block/.test(type));
      if (specifier === undefined || !isTopLevel || !rules.staticImports.includes(specifier)) return;
      editStaticImport(call, specifier, adapter, parents[0]!);
      imports.push(specifier);
    },
  });
  return imports;
}
