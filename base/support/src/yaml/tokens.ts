// Splits YAML into tokens, with go-yaml's leniencies.
import type { Lexer } from "yaml";
import { tooDeep } from "../limits.js";
import { yaml } from "./library.js";
import type { YamlSource } from "./source.js";

type Step = () => Generator<string, string | null>;

/** Private parts of the library's lexer. It has no option for this, which is why its version is pinned. */
interface LexerParts {
  indentNext: number;
  parseQuotedScalar: Step;
  parseFlowCollection: Step;
}

/** The standard wants the later lines of a value in quotes or brackets indented past its key. go-yaml does not. */
function lenientLexer(): Lexer {
  const lexer = new yaml.Lexer();
  const parts = lexer as unknown as LexerParts;
  for (const name of ["parseQuotedScalar", "parseFlowCollection"] as const) {
    const step = parts[name].bind(lexer);
    parts[name] = function* () {
      const indent = parts.indentNext;
      parts.indentNext = 0;
      const next = yield* step();
      parts.indentNext = indent;
      return next;
    };
  }
  return lexer;
}

/** Marks that the lexer adds. They take no room in the text. */
const SCALAR_FOLLOWS = "\x1f";
const DOCUMENT_STARTS = "\x02";
const FLOW_BROKEN = "\x18";

export class Tokens {
  readonly list: string[] = [];
  /** The offsets of the brackets that are open. */
  readonly openBrackets: number[] = [];
  #offset = 0;
  /** Outside brackets, only nesting puts many dashes, colons or anchors on one line. */
  #marksOnLine = 0;

  constructor(private readonly source: YamlSource) {
    for (const token of lenientLexer().lex(source.text)) {
      const isScalar = this.list.at(-1) === SCALAR_FOLLOWS;
      const goesOn = isScalar || this.#notice(token);
      this.list.push(token);
      const isMark = token === SCALAR_FOLLOWS || token === DOCUMENT_STARTS || token === FLOW_BROKEN;
      if (isScalar || !isMark) this.#offset += token.length;
      if (!goesOn) return;
    }
  }

  /** Gives false where the parser is sure to fail. */
  #notice(token: string): boolean {
    switch (token[0]) {
      case "[":
      case "{":
        this.openBrackets.push(this.#offset);
        break;
      case "]":
      case "}":
        this.#joinFinalColon();
        return this.openBrackets.pop() !== undefined;
      case ",":
        this.#joinFinalColon();
        break;
      case ":":
      case "-":
      case "?":
      case "&":
      case "!":
        this.#countMark();
        break;
      case "\r":
      case "\n":
        this.#marksOnLine = 0;
        break;
      default:
        return true;
    }
    this.#checkDepth();
    return true;
  }

  #countMark(): void {
    if (this.openBrackets.length === 0) this.#marksOnLine++;
  }

  #checkDepth(): void {
    const { limits, at } = this.source;
    const isTooDeep = this.openBrackets.length > limits.depth || this.#marksOnLine > 2 * limits.depth;
    if (isTooDeep) throw tooDeep(limits.depth, at(this.#offset));
  }

  /** To go-yaml, `[arn:aws:s3:::]` holds text that ends in a colon, and not a key. */
  #joinFinalColon(): void {
    const { list } = this;
    const hasEmptyValue = list.at(-1) === "" && list.at(-2) === SCALAR_FOLLOWS;
    const colon = list.length - (hasEmptyValue ? 3 : 1);
    if (list[colon] !== ":" || list[colon - 2] !== SCALAR_FOLLOWS) return;
    list.splice(colon - 1, Infinity, `${list[colon - 1]}:`);
  }
}
