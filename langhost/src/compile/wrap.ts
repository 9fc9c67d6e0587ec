// Makes JavaScript into the body of a generator, which the loader can drive with or without waiting.
// That is how `require`, `import` and top-level await share one set of modules.
import { parse, type AnyNode, type Comment, type Program, type PropertyDefinition } from "acorn";
import { ancestor } from "acorn-walk";
import { Edits } from "./edits.js";
import type { Compiled, Emitted, SyntaxProblem } from "./types.js";
import { editCommonJs, type ImportRules } from "./wrap-commonjs.js";
import { editEsModule, hasModuleSyntax } from "./wrap-es-module.js";

export interface WrapRules extends ImportRules {
  readonly isStrict: boolean;
  /** A closure serializer may copy the text of any function, which must then be what the compiler wrote. */
  readonly keepsFunctionText: boolean;
}

// The body is an inner function, so that it may declare its own `__dirname` or `require`.
const SCOPE = "return (exports, require, module, __filename, __dirname, __load) => {";

function parseEither(code: string, comments: Comment[]): Program {
  return parse(code, {
    ecmaVersion: 2025,
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
    onComment: comments,
  });
}

const isInFunction = (ancestors: readonly AnyNode[]): boolean =>
  ancestors.some(({ type }) => type.includes("Function"));

/** Under a recent target `readonly url!: Output<string>` defines the field anew, after the SDK has set it. */
function keepResourceOutput(field: PropertyDefinition, edits: Edits): void {
  const { key } = field;
  if (field.value || field.static || field.computed || key.type === "PrivateIdentifier") return;
  const name = key.type === "Identifier" ? JSON.stringify(key.name) : edits.code.slice(key.start, key.end);
  edits.insert(key.end, ` = this.__pulumiResource ? this[${name}] : undefined`);
}

/** What both module systems need. Answers whether the file awaits at its top level. */
function editExpressions(program: Program, edits: Edits, rules: WrapRules, isCompiled: boolean): boolean {
  let hasTopLevelAwait = false;
  const sendToLoader = ({ start }: AnyNode): void => edits.overwrite({ start, end: start + "import".length }, "__load");
  ancestor(program, {
    AwaitExpression(_node, _state, ancestors) {
      hasTopLevelAwait ||= !isInFunction(ancestors);
    },
    ForOfStatement(node, _state, ancestors) {
      hasTopLevelAwait ||= node.await && !isInFunction(ancestors);
    },
    MetaProperty(node) {
      if (node.meta.name === "import") sendToLoader(node);
    },
    ImportExpression(node) {
      if (node.source.type !== "Literal" || !rules.untouchedImports.includes(String(node.source.value)))
        sendToLoader(node);
    },
    Class(node, _state, ancestors) {
      if (!isCompiled || !node.superClass || (rules.keepsFunctionText && isInFunction(ancestors))) return;
      for (const member of node.body.body) {
        if (member.type === "PropertyDefinition") keepResourceOutput(member, edits);
      }
    },
  });
  return hasTopLevelAwait;
}

function oneLineDown(map: string): string {
  const parsed = JSON.parse(map) as { mappings: string };
  return JSON.stringify({ ...parsed, mappings: `;${parsed.mappings}` });
}

export function wrap(emitted: Emitted, rules: WrapRules): Compiled | SyntaxProblem {
  const edits = new Edits(emitted.code.replace(/^#!/, "//"));
  const comments: Comment[] = [];
  let program: Program;
  try {
    program = parseEither(edits.code, comments);
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number; column: number } };
    if (!loc) throw error;
    return { problem: message.replace(` (${loc.line}:${loc.column})`, "."), line: loc.line, column: loc.column + 1 };
  }
  const { map } = emitted;
  // It names a file that the compiler has not written.
  if (map && comments.at(-1)?.value.startsWith("# sourceMappingURL=")) edits.overwrite(comments.at(-1)!, "");

  const hasTopLevelAwait = editExpressions(program, edits, rules, map !== undefined);
  const esModule = hasModuleSyntax(program) ? editEsModule(program, edits) : undefined;
  const imports = esModule?.linkage.requests ?? (map ? editCommonJs(program, edits, rules) : []);
  const opening = [
    `${SCOPE} { ${esModule?.outerScope ?? ""}`,
    `return ${hasTopLevelAwait ? "async " : ""}function* () {`,
    esModule || rules.isStrict ? '"use strict";' : "",
    esModule?.prologue ?? "",
  ].join(" ");
  return {
    code: `${opening}${map ? "\n" : ""}${edits.apply()}\n} } }`,
    map: map && oneLineDown(map),
    hasTopLevelAwait,
    imports,
    linkage: esModule?.linkage,
  };
}
