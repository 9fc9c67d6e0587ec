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

const ALIAS_AS_KEY = /^\*[\w-]+:$/;

export class Tokens {
  readonly list: string[] = [];
  /** The offsets of the brackets that are open. */
  readonly openBrackets: number[] = [];
  readonly #lexer = lenientLexer();
  #offset = 0;
  /** Outside brackets, only nesting puts many dashes, colons or anchors on one line. */
  #marksOnLine = 0;

  constructor(private readonly source: YamlSource) {
    for (const token of this.#lexer.lex(source.text)) {
      const isScalar = this.list.at(-1) === SCALAR_FOLLOWS;
      const goesOn = isScalar || this.#notice(token);
      // go-yaml ends the name of an alias before a colon, so `*name: value` has a key.
      if (!isScalar && ALIAS_AS_KEY.test(token)) this.list.push(token.slice(0, -1), ":");
      else this.list.push(token);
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
        this.#endItem();
        return this.openBrackets.pop() !== undefined;
      case ",":
        this.#endItem();
        break;
      case "|":
      case ">":
        this.#attachBlockHeader();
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

  /** go-yaml takes a `|` that stands right below its key as if it stood beside it. */
  #attachBlockHeader(): void {
    const { text } = this.source;
    const lineStart = text.lastIndexOf("\n", this.#offset) + 1;
    const column = this.#offset - lineStart;
    const lineBreak = this.list.length - (column === 0 ? 1 : 2);
    if (!this.list[lineBreak]?.endsWith("\n") || this.list[lineBreak - 1] !== ":") return;
    const keyLine = text.slice(text.lastIndexOf("\n", lineStart - 2) + 1, lineStart);
    if (keyLine.search(/[^ -]/) !== column || text.slice(lineStart, this.#offset).trim() !== "") return;
    this.list[lineBreak] = " ".repeat(this.list[lineBreak].length);
    (this.#lexer as unknown as LexerParts).indentNext = column + 1;
  }

  #endItem(): void {
    const { list } = this;
    const hasEmptyValue = list.at(-1) === "" && list.at(-2) === SCALAR_FOLLOWS;
    const last = list.length - (hasEmptyValue ? 3 : 1);
    // To go-yaml, `[-]` holds text and not a list, and `[arn:aws:s3:::]` text and not a key.
    if (list[last] === "-" && list[last - 1] !== SCALAR_FOLLOWS) list.splice(last, Infinity, SCALAR_FOLLOWS, "-");
    if (list[last] === ":" && list[last - 2] === SCALAR_FOLLOWS) list.splice(last - 1, Infinity, `${list[last - 1]}:`);
  }
}
