import type { Description } from "@purlin/schema";
import { literalText } from "./literal.js";
import { markdownFor } from "./markdown.js";
import { NameScope } from "./name-scope.js";
import { safeCode } from "./prose.js";
import type { Syntax } from "./syntax.js";

export interface Documented {
  /** A string is the generator's own text, and has no markup. */
  readonly description?: Description | string | undefined;
  readonly deprecation?: Description | undefined;
}

function linesText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** One source file in any language. It owns the indentation, derives the imports, and escapes all text of a schema. */
export class Writer {
  private body: string[] = [];
  private imports = "";
  private prelude = "";
  private indentation = "";
  private wantsGap = false;
  private isAtBlockStart = false;
  private readonly aliases = new Map<string, string>();
  protected readonly names: NameScope;

  /** `declared` are the names that the caller will declare, which no import may take. */
  constructor(
    private readonly syntax: Syntax,
    declared: Iterable<string> = [],
  ) {
    this.names = new NameScope(declared);
  }

  get isEmpty(): boolean {
    return this.body.length === 0;
  }

  get hasPrelude(): boolean {
    return this.prelude !== "";
  }

  line(code: string): void {
    this.insert(`${this.indentation}${code}\n`);
  }

  /** A blank line, if a line follows in this block and the block does not start with it. */
  gap(): void {
    this.wantsGap = !this.isAtBlockStart;
  }

  indented(writeBody: () => void): void {
    const outer = this.indentation;
    this.indentation += this.syntax.indent;
    this.isAtBlockStart = true;
    writeBody();
    this.indentation = outer;
    this.isAtBlockStart = false;
    this.wantsGap = false;
  }

  block(opening: string, writeBody: () => void, closing = "}"): void {
    this.line(opening);
    this.indented(writeBody);
    this.line(closing);
  }

  /** `facts` follow the description. It writes nothing when there is nothing to say in this language. */
  doc({ description = "", deprecation }: Documented, facts = ""): void {
    if (description === "" && !deprecation && facts === "") return;
    const { readers } = this.syntax;
    let text = typeof description === "string" ? description : markdownFor(description, readers);
    if (facts !== "") text += (text && "\n\n") + safeCode(facts, readers.medium);
    const lines = this.syntax.docComment(text, deprecation && markdownFor(deprecation, readers));
    if (lines.length > 0) this.line(lines.join(`\n${this.indentation}`));
  }

  /** Plain data as an expression, for a line at the present depth. */
  literal(value: unknown): string {
    return literalText(value, this.syntax, this.indentation);
  }

  key(name: string): string {
    return this.syntax.key(name);
  }

  /** The name under which `from` is imported. The first call adds the import, below its `comments`. */
  importAs(from: string, wanted: string, comments: readonly string[] = []): string {
    let alias = this.aliases.get(from);
    if (alias === undefined) {
      alias = this.names.claim(this.syntax.identifier(wanted));
      this.aliases.set(from, alias);
      this.imports += linesText([...comments, this.syntax.importStatement(alias, from)]);
    }
    return alias;
  }

  /** Adds lines between the imports and the body. */
  addToPrelude(lines: readonly string[]): void {
    this.prelude += linesText(lines);
  }

  /** Gives what `write` writes, and leaves it out of the file. It can be inserted later, at the same depth. */
  capture(write: () => void): string {
    const { body, wantsGap, isAtBlockStart } = this;
    this.body = [];
    this.wantsGap = false;
    this.isAtBlockStart = true;
    write();
    const captured = this.body.join("");
    this.body = body;
    this.wantsGap = wantsGap;
    this.isAtBlockStart = isAtBlockStart;
    return captured;
  }

  /** Adds whole lines as they are. */
  insert(lines: string): void {
    if (this.wantsGap) this.body.push("\n");
    this.body.push(lines);
    this.wantsGap = false;
    this.isAtBlockStart = false;
  }

  text(): string {
    const gap = this.syntax.setsImportsOff && this.imports !== "" ? "\n" : "";
    return linesText(this.syntax.header) + gap + this.imports + this.prelude + this.body.join("");
  }
}
