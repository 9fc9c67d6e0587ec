const RESERVED_WORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

const ASCII_IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const ORDINARY_WORD = /^[A-Z]?[a-z]\w*$/;
const NEEDS_NO_ESCAPE = /^[\w :./@-]*$/;

export function isReservedWord(name: string): boolean {
  return RESERVED_WORDS.has(name);
}

/** Legal after a dot and in `export { x as NAME }`. It may still be a reserved word. */
export function identifierName(text: string): string {
  if (ASCII_IDENTIFIER.test(text)) return text;
  const name = text.replace(/[^\p{ID_Continue}$]|[\u200c\u200d]/gu, "_");
  return /^[\p{ID_Start}_$]/u.test(name) ? name : `_${name}`;
}

/** Legal as the name of a declaration. */
export function identifier(text: string): string {
  const name = identifierName(text);
  return isReservedWord(name) ? `_${name}` : name;
}

export function upperFirst(text: string): string {
  const upper = text.charAt(0).toUpperCase();
  return upper.length === 1 ? upper + text.slice(1) : text;
}

/** Pulumi's rule, which lowers everything before the first lower-case letter: `DNSZone` becomes `dnszone`. */
export function camelCase(text: string): string {
  if (ORDINARY_WORD.test(text)) return text.charAt(0).toLowerCase() + text.slice(1);
  const joined = text.replace(/-(.?)/g, (_, next: string) => next.toUpperCase());
  return joined.replace(/^\P{Ll}+/u, (start) => start.toLowerCase());
}

export function stringLiteral(text: string): string {
  if (NEEDS_NO_ESCAPE.test(text)) return `"${text}"`;
  return JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, (char) => {
    return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** A key of an object literal, an interface or a class. */
export function propertyKey(name: string): string {
  // Written plainly, these two would set the prototype and declare the constructor.
  if (name === "__proto__" || name === "constructor") return `["${name}"]`;
  return ASCII_IDENTIFIER.test(name) ? name : stringLiteral(name);
}

const exactly = (name: string): string => name;

/** Hands out names that are all different. The first to ask gets the name itself. */
export class NameScope {
  private readonly taken = new Set<string>();
  private clashes: Map<string, number> | undefined;

  constructor(
    reserved: Iterable<string> = [],
    private readonly fold: (name: string) => string = exactly,
  ) {
    for (const name of reserved) this.reserve(name);
  }

  /** Names on a disk that ignores case and the form of accents. */
  static forFiles(reserved: Iterable<string>): NameScope {
    return new NameScope(reserved, (name) => name.normalize("NFC").toUpperCase().toLowerCase());
  }

  has(name: string): boolean {
    return this.taken.has(this.fold(name));
  }

  reserve(name: string): void {
    this.taken.add(this.fold(name));
  }

  /** Gives `name`, else `name_`, `name_2`, `name_3` and so on. */
  claim(wanted: string): string {
    let name = wanted;
    while (this.has(name)) {
      this.clashes ??= new Map();
      const count = (this.clashes.get(wanted) ?? 0) + 1;
      this.clashes.set(wanted, count);
      name = `${wanted}_${count === 1 ? "" : count}`;
    }
    this.reserve(name);
    return name;
  }
}
