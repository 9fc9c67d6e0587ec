// The lists of arguments and attributes on a page. Some are written by hand and some by tfplugindocs, so which block
// a list belongs to is told by a heading, by a sentence or by indentation.
import { singularOf } from "../schema/inflect.js";

export interface FieldDoc {
  readonly text: string;
  readonly forcesReplacement: boolean;
}

/** What a list below a heading that names no known block belongs to. */
const UNKNOWN = "?";
const BULLET = /^(?<indent>[ \t]*)[*+-] +\*{0,2}`(?<name>[\w.#*]+)`\*{0,2}(?<rest>.*)$/;
const TRAITS =
  /^\((?:Required|Optional|String|Number|Bool|Block|List|Set|Map|Attributes|Object|Dynamic|Forces)[^)]*\)/i;
/** Of the traits, what the schema does not tell. */
const CONDITION = /\b(conflicts with|required (if|when|unless|for|with)|default)\b[^)]*/i;
/** Prose may speak of forcing other things, such as a new deployment. */
const FORCES_REPLACEMENT = /forces? (a )?new resource|forcenew|forces new[,)]|chang[^.]* forces? a new [^.]*created/i;
const INTRODUCES_LIST = /\b(supports?|exports?|contains?|accepts?|has|have|following|takes|(child|nested) block)\b/i;
const SAME_BLOCK = /^#+ (required|optional|read-only)\b/i;
const TOP_LEVEL = /^#+ (schema|(argument|attribute)s? reference|arguments?|attributes?)\s*$/i;
const FILLER =
  /^(configuration|config|blocks?|arguments?|attributes?|reference|nested|schema|for|the|is|an?|fields|object)$/;

interface Entry {
  readonly indent: number;
  readonly name: string;
  readonly lines: string[];
}

function docOf({ lines }: Entry): FieldDoc {
  const whole = lines.join("\n").replace(/^[\s:–—-]+/, "");
  const text = whole.replace(TRAITS, "").replace(/^[\s:–—-]+/, "");
  const withoutPointer = text.replace(/\(see \[below for nested schema\]\([^()]*\)\)/, "");
  const condition = CONDITION.exec(TRAITS.exec(whole)?.[0] ?? "")?.[0];
  const withCondition = condition ? `(${condition}) ${withoutPointer}` : withoutPointer;
  return { text: withCondition.trim(), forcesReplacement: FORCES_REPLACEMENT.test(whole) };
}

export class FieldDocs {
  /** By the dotted path that the page gives, which may lack its start. */
  private readonly entries = new Map<string, Entry[]>();
  private blocks: readonly string[] = [""];
  private open: Entry[] = [];

  /** `blockNames` are those of the member's fields that hold objects, at any depth. */
  constructor(private readonly blockNames: ReadonlySet<string>) {}

  addLine(line: string): void {
    const bullet = BULLET.exec(line)?.groups;
    if (bullet && this.startsEntry(bullet.indent!.length, bullet.rest!)) {
      this.addEntry({ indent: bullet.indent!.length, name: bullet.name!, lines: [bullet.rest!] });
    } else if (/^\s+\S/.test(line) || (/^\w/.test(line) && this.isInsideParagraph(line))) {
      this.open.at(-1)?.lines.push(line.trim());
    } else if (line.trim() === "") {
      this.open.at(-1)?.lines.push("");
    } else {
      this.open = [];
      this.blocks = this.blocksNamedIn(line) ?? this.blocks;
    }
  }

  /** `path` has Terraform's names, from the member down to the field. */
  find(path: readonly string[]): FieldDoc | undefined {
    const name = path.at(-1)!;
    const keys = path.length === 1 ? [`.${name}`] : path.slice(0, -1).map((_, start) => path.slice(start).join("."));
    const [entry] = keys.flatMap((key) => this.entries.get(key) ?? []);
    if (entry) return docOf(entry);
    // Of two that could be meant, neither is taken.
    const unplaced = this.entries.get(`${UNKNOWN}.${name}`);
    return unplaced?.length === 1 ? docOf(unplaced[0]!) : undefined;
  }

  /** A list below a field that holds no object is of its values. */
  private startsEntry(indent: number, rest: string): boolean {
    const parent = this.open.findLast((entry) => entry.indent < indent);
    return rest.trim() !== "" && (!parent || this.blockNames.has(parent.name));
  }

  private isInsideParagraph(line: string): boolean {
    return Boolean(this.open.at(-1)?.lines.at(-1)) && !line.trimEnd().endsWith(":");
  }

  private addEntry(entry: Entry): void {
    const parents = this.open.filter(({ indent }) => indent < entry.indent);
    this.open = [...parents, entry];
    const steps = this.open.flatMap(({ name }) => name.split(".")).filter((step) => !/^(\d+|[#*])$/.test(step));
    for (const block of this.blocks) {
      const isPath = steps.length > 1 && (block === "" || block === UNKNOWN);
      const key = (isPath ? steps : [block, ...steps]).join(".");
      this.entries.set(key, [...(this.entries.get(key) ?? []).slice(0, 1), entry]);
    }
  }

  private blocksNamedIn(line: string): readonly string[] | undefined {
    const isHeading = line.startsWith("#");
    // A block may be called `schema` or `attribute`.
    const title = /^###+ (\w+)\s*$/.exec(line)?.[1];
    if (title !== undefined && this.blockNames.has(title)) return [title];
    const path = /^###+ (\w+): (\w+)\s*$/.exec(line)?.slice(1);
    if (path?.every((name) => this.blockNames.has(name))) return [path.join(".")];
    if (TOP_LEVEL.test(line)) return [""];
    if (SAME_BLOCK.test(line)) return undefined;
    if (!isHeading && !(/^[\w`*]/.test(line) && INTRODUCES_LIST.test(line) && /:\**\s*$/.test(line))) return undefined;
    const [subject = ""] = isHeading ? [line] : line.split(INTRODUCES_LIST, 1);
    const quoted = Array.from(subject.matchAll(/`([\w.]+)`/g), ([, path]) => path!);
    const named = quoted.filter((path) => this.blockNames.has(path.split(".").at(-1)!));
    if (named.length > 0) return /\b(in|within|inside|of|under)\b/.test(subject) ? named.slice(0, 1) : named;
    const namesAnotherBlock = isHeading || /`\w+` (object|block)/.test(subject);
    return this.blocksInWords(subject) ?? (namesAnotherBlock ? [UNKNOWN] : undefined);
  }

  /** Such as `cors_rule` for "### CORS Rules". */
  private blocksInWords(title: string): string[] | undefined {
    const words: string[] = title.toLowerCase().match(/[a-z0-9_]+/g) ?? [];
    const end = words.findLastIndex((word) => !FILLER.test(word)) + 1;
    const bare = words.filter((word) => !FILLER.test(word));
    const spellings = [words, words.slice(0, end + 1), words.slice(0, end), bare].map((each) => each.join("_"));
    const candidates = spellings.flatMap((name) => [name, singularOf(name), `${name}s`]);
    const block = candidates.find((name) => this.blockNames.has(name));
    return block === undefined ? undefined : [block];
  }
}
