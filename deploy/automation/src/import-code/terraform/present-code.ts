// What a TypeScript file declares already. Declarations are told by how they start, so edits and layout do not count.
const DECLARATION = /^(export )?(?:const|let|var|class|enum|(?:async )?function|import \* as) ([\w$]+)/gm;
const NAMED_IMPORTS = /^import (?:type )?([\w$]*),? ?(?:\{([^}]*)\})? ?from /gm;

const squeezed = (code: string): string => code.replace(/\s+/g, "").replaceAll("'", '"');

/** Up to a resource's arguments or the statement's end, such as `const logs = new aws.S3Bucket("logs"`. */
function headOf(declaration: string): string {
  return squeezed(declaration.split(/, \{|;$|[{[]$/m, 1)[0]!);
}

export class PresentCode {
  readonly #squeezed: string;
  readonly #names = new Set<string>();
  readonly #exported = new Set<string>();

  constructor(text: string) {
    this.#squeezed = squeezed(text);
    for (const [, isExported, name] of text.matchAll(DECLARATION)) {
      this.#names.add(name!);
      if (isExported) this.#exported.add(name!);
    }
    for (const [, main, members = ""] of text.matchAll(NAMED_IMPORTS)) {
      for (const name of `${main} ${members}`.split(/[\s,]+/)) this.#names.add(name);
    }
  }

  exports(name: string): boolean {
    return this.#exported.has(name);
  }

  /** The first name that `code` declares and that means something else here. */
  firstClash(code: string): string | undefined {
    for (const { 2: name, index } of code.matchAll(DECLARATION)) {
      if (this.#names.has(name!) && !this.#has(code.slice(index))) return name;
    }
    return undefined;
  }

  /** Imports stay, since they share a paragraph. */
  missingPart(code: string): string {
    const isMissing = (paragraph: string): boolean => paragraph.startsWith("import ") || !this.#has(paragraph);
    return code.split("\n\n").filter(isMissing).join("\n\n");
  }

  #has(declaration: string): boolean {
    return this.#squeezed.includes(headOf(declaration));
  }
}
