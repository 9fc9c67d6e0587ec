// Tokens into a tree of nodes. It stops at the first fault, since the library would go on to collect millions.
import type { CST, ErrorCode, ParsedNode } from "yaml";
import type { UserError } from "../errors.js";
import { tooDeep } from "../limits.js";
import { yaml } from "./library.js";
import type { YamlSource } from "./source.js";
import { Tokens } from "./tokens.js";

const FIXES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes around a value that holds ": ".',
  MULTILINE_IMPLICIT_KEY: "Check that each key has a colon and a space after it.",
  BAD_INDENT: "Line up the keys of one map, and close every bracket.",
  BAD_DQ_ESCAPE: "Use single quotes around a value with backslashes.",
};

/** What pasting and merging leave behind. The parser's own words for these point elsewhere. */
const LIKELY_CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^<{7} /m, "The file has an unresolved merge conflict."],
  [/^```/m, "This line is a Markdown fence, and not part of the YAML."],
  [/(?<=:|^)\u00a0/m, "This is a no-break space, where YAML needs an ordinary one."],
];

/** Faults by the standard that go-yaml reads past. The library gives them no codes of their own. */
const TOLERATED = /^Comments must be separated|^Invalid escape sequence \\'/;

/** The parser's stack also holds the document and the scalar that it is reading. */
const STACK_SLACK = 2;

type FaultPlace = number | readonly number[] | { readonly offset: number };

/** A private part of the library's composer. */
interface ComposerParts {
  onError(place: FaultPlace, code: ErrorCode, message: string, isWarning?: boolean): void;
}

function offsetOf(place: FaultPlace): number {
  if (typeof place === "number") return place;
  return "offset" in place ? place.offset : place[0]!;
}

function isQuoted(token: CST.Token | undefined): token is CST.FlowScalar {
  return token?.type === "single-quoted-scalar" || token?.type === "double-quoted-scalar";
}

function isEmptyDocument(token: CST.Document): boolean {
  return token.value === undefined;
}

class TreeBuilder {
  readonly #source: YamlSource;
  readonly #quotedOverLines: CST.FlowScalar[] = [];
  #unclosedBracket: number | undefined;
  #firstDocumentStart = 0;
  #firstFault: UserError | undefined;

  constructor(
    source: YamlSource,
    private readonly settingKeys: readonly string[] | undefined,
  ) {
    this.#source = source;
  }

  build(): ParsedNode | null {
    const options = { schema: "failsafe", uniqueKeys: false, strict: false, keepSourceTokens: true };
    const composer = new yaml.Composer({ ...options, merge: false, resolveKnownTags: false });
    (composer as unknown as ComposerParts).onError = (place, code, message, isWarning) => {
      if (!isWarning && !TOLERATED.test(message)) this.#fail(offsetOf(place), message, code);
    };
    const [document] = composer.compose(this.#firstDocument());
    return document?.contents ?? null;
  }

  *#parse(): Generator<CST.Token> {
    const { limits, at } = this.#source;
    const tokens = new Tokens(this.#source);
    this.#unclosedBracket = tokens.openBrackets[0];
    const parser = new yaml.Parser();
    for (const token of tokens.list) {
      yield* parser.next(token);
      if (parser.stack.length > limits.depth + STACK_SLACK) throw tooDeep(limits.depth, at(parser.offset));
      const top = parser.stack.at(-1);
      if (isQuoted(top) && top.source === token) this.#noteQuoted(top);
    }
    yield* parser.end();
  }

  #noteQuoted(token: CST.FlowScalar): void {
    if (token.source.includes("\n")) this.#quotedOverLines.push(token);
  }

  /** go-yaml would drop the settings in a second document without a word. */
  *#firstDocument(): Generator<CST.Token> {
    let hasDocument = false;
    for (const token of this.#parse()) {
      if (token.type === "error") {
        if (hasDocument && this.#isInIdleDocument(token.offset)) return;
        this.#fail(token.offset, token.message);
      }
      if (!hasDocument) yield token;
      if (token.type !== "document") continue;
      if (hasDocument && !isEmptyDocument(token)) {
        if (!this.#mayHoldSettings(token.offset)) return;
        throw this.#source.fault("The file holds more than one YAML document.", token.offset, "Remove this `---`.");
      }
      if (!hasDocument) this.#firstDocumentStart = token.value?.offset ?? token.offset;
      hasDocument = true;
    }
  }

  /** go-yaml never reads a later document, so it need not be valid. */
  #isInIdleDocument(offset: number): boolean {
    const start = this.#source.text.lastIndexOf("\n---", offset) + 1;
    return start > this.#firstDocumentStart + 1 && !this.#mayHoldSettings(start);
  }

  #mayHoldSettings(offset: number): boolean {
    if (!this.settingKeys) return true;
    // Indented lines at the start are the rest of a map that a stray `---` has split.
    const rest = this.#source.text.slice(offset);
    const setting = new RegExp(`^(?:${this.settingKeys.join("|")}):`, "m");
    return /^---[ \t\r\n]*\n +\S/.test(rest) || setting.test(rest);
  }

  /** The library catches what we throw and reports it again, so the first fault is kept. */
  #fail(offset: number, message: string, code?: ErrorCode): never {
    this.#firstFault ??= this.#explain(offset, message, code);
    throw this.#firstFault;
  }

  #explain(offset: number, message: string, code: ErrorCode | undefined): UserError {
    const source = this.#source;
    for (const [pattern, cause] of LIKELY_CAUSES) {
      const found = source.text.search(pattern);
      if (found !== -1) return source.fault(cause, found);
    }
    const quoted = this.#quotedOverLines.findLast((token) => token.offset < offset);
    if (quoted && quoted.offset + quoted.source.length === offset) {
      return source.fault("This quote is not closed.", quoted.offset, "Add the closing quote.");
    }
    if (this.#unclosedBracket !== undefined && this.#unclosedBracket <= offset) {
      return source.fault("This bracket is not closed.", this.#unclosedBracket, "Close it, or put quotes around text.");
    }
    return source.fault(`This is not valid YAML: ${message}.`, offset, code && FIXES[code]);
  }
}

export function composeTree(source: YamlSource, settingKeys?: readonly string[]): ParsedNode | null {
  return new TreeBuilder(source, settingKeys).build();
}
