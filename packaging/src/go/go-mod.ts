// Reads a go.mod, and edits it line by line, so that all else stays as it is.
import { readIfPresent } from "@purlin/support/files";

interface Directive {
  readonly verb: string;
  readonly words: readonly string[];
  readonly line: number;
}

export interface Replacement {
  readonly module: string;
  /** A folder, or another module. */
  readonly target: string;
}

const WORD = /\/\/.*|"(?:[^"\\]|\\.)*"|`[^`]*`|=>|[()]|[^\s()]+/g;

function wordsOf(line: string): string[] {
  const words = (line.match(WORD) ?? []).filter((word) => !word.startsWith("//"));
  return words.map((word) => (/^["`]/.test(word) ? word.slice(1, -1).replaceAll("\\\\", "\\") : word));
}

export class GoMod {
  private readonly lineBreak: string;
  private lines: string[];

  constructor(text: string) {
    this.lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
    this.lines = text.trimEnd().split(/\r?\n/);
  }

  static read(file: string): GoMod | undefined {
    const bytes = readIfPresent(file);
    return bytes && new GoMod(bytes.toString());
  }

  get module(): string | undefined {
    return this.directives("module")[0]?.words[0];
  }

  /** Versions by module. */
  get requirements(): Map<string, string | undefined> {
    return new Map(this.directives("require").map(({ words: [module, version] }) => [module!, version]));
  }

  get replacements(): Replacement[] {
    return this.directives("replace").map(({ words }) => ({
      module: words[0]!,
      target: words[words.indexOf("=>") + 1] ?? "",
    }));
  }

  append(verb: string, ...words: string[]): void {
    const quoted = words.map((word) => (/[\s()"'`]|\/\//.test(word) ? JSON.stringify(word) : word));
    this.lines.push("", [verb, ...quoted].join(" "));
  }

  /** A requirement that is there keeps its place and its comment. */
  require(module: string, version: string): void {
    const present = this.directives("require").find(({ words }) => words[0] === module);
    if (!present) return this.append("require", module, version);
    const earlier = present.words[1];
    this.lines[present.line] = this.lines[present.line]!.replace(WORD, (word) => (word === earlier ? version : word));
  }

  drop(verb: "require" | "replace", module: string): void {
    const dropped = new Set(this.directives(verb).flatMap(({ words, line }) => (words[0] === module ? [line] : [])));
    const isLeftOverGap = (index: number): boolean => {
      return this.lines[index] === "" && dropped.has(index + 1) && !this.lines[index + 2];
    };
    this.lines = this.lines.filter((_, index) => !dropped.has(index) && !isLeftOverGap(index));
  }

  text(): string {
    return this.lines.join(this.lineBreak) + this.lineBreak;
  }

  private directives(wanted: string): Directive[] {
    const found: Directive[] = [];
    let block: string | undefined;
    this.lines.forEach((text, line) => {
      const words = wordsOf(text);
      if (words.length === 0) return;
      if (words[1] === "(" || words[0] === ")") block = words.at(-1) === ")" ? undefined : words[0];
      else if (block) found.push({ verb: block, words, line });
      else found.push({ verb: words[0]!, words: words.slice(1), line });
    });
    return found.filter(({ verb }) => verb === wanted);
  }
}
