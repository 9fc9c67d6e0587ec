// Descriptions are Markdown, with Pulumi's markup for examples and for names in several languages.
import type { CodeBlock, DescriptionPart, Divider, MemberReference, NameByLanguage } from "./parts.js";

const FENCE_TAGS = {
  nodejs: ["typescript", "ts", "javascript", "js"],
  python: ["python", "py"],
  go: ["go", "golang"],
  dotnet: ["csharp", "cs", "c#", "dotnet", "fsharp"],
  java: ["java"],
  yaml: ["yaml", "yml"],
  hcl: ["hcl", "terraform", "tf"],
  pcl: ["pcl", "pp"],
};
const LANGUAGE_OF_TAG = new Map(
  Object.entries(FENCE_TAGS).flatMap(([language, tags]) => tags.map((tag) => [tag, language] as const)),
);

// oxlint-disable-next-line no-control-regex
const CONTROL_OR_BREAK = /\r\n?|[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
const HAS_MARKUP = /```|~~~|\{\{%|<span |<!--/;
const NEEDS_PARSING = new RegExp(`${CONTROL_OR_BREAK.source}|${HAS_MARKUP.source}`);
// No two neighbours in these patterns may match the same text, or a long run of it would take quadratic time.
const FENCE = /^[ \t>]*(`{3,}|~{3,}(?!~))([^`\n]*)$\n?/gm;

const MARKUP = [
  /(?<exampleStart>\{\{% example %\}\}\n?)/,
  /(?<exampleEnd>\{\{% \/example %\}\})/,
  /\{\{% \/?(?:examples|choosable|chooser)\b[^%]*%\}\}\n?/,
  /<!-- ?(?:Start|End) PulumiCodeChooser ?-->\n?/,
  /<span (?<spellings>pulumi-lang-[^<\n]*")>(?<fallback>[^<>]*)<\/span>/,
  /\{\{% ref (?<ref>\S+) %\}\}/,
]
  .map(({ source }) => source)
  .join("|");
const ANY_MARKUP = new RegExp(MARKUP, "g");

const DIVIDER: Divider = { kind: "divider" };

type Groups = Partial<Record<string, string>>;

/** Bridged schemas have thousands of these, each in six languages, so a spelling is looked up only when asked for. */
function nameByLanguage(attributes: string, fallback: string): NameByLanguage {
  const spellingIn = (language: string): string => {
    const opening = `pulumi-lang-${language}="`;
    const start = attributes.indexOf(opening);
    if (start < 0) return fallback;
    const next = attributes.indexOf('" pulumi-lang-', start + opening.length);
    return attributes.slice(start + opening.length, next < 0 ? attributes.lastIndexOf('"') : next);
  };
  return { kind: "name", spellingIn };
}

function memberReference(ref: string): MemberReference {
  const [member = "", ...path] = ref.replace(/^.*(:|%3A)/i, "").split("/");
  return { kind: "reference", ref, member, property: path.at(-1) };
}

function partOf({ spellings, fallback = "", ref }: Groups): DescriptionPart {
  if (spellings) return nameByLanguage(spellings, fallback);
  return ref ? memberReference(ref) : DIVIDER;
}

function scan(text: string, onText: (text: string) => void, onMarkup: (groups: Groups) => void): void {
  let end = 0;
  for (let match = ANY_MARKUP.exec(text); match; match = ANY_MARKUP.exec(text)) {
    if (match.index > end) onText(text.slice(end, match.index));
    onMarkup(match.groups!);
    end = match.index + match[0].length;
  }
  if (end < text.length) onText(text.slice(end));
}

/** Most code is in a language that nobody asks for, so it is scanned only when it is read. */
class Code implements CodeBlock {
  readonly kind = "code";

  constructor(
    private readonly text: string,
    readonly language: string | undefined,
  ) {}

  get parts(): DescriptionPart[] {
    const parts: DescriptionPart[] = [];
    scan(
      this.text,
      (code) => parts.push(code),
      (groups) => parts.push(partOf(groups)),
    );
    return parts;
  }
}

class PartList {
  readonly parts: DescriptionPart[] = [];
  /** The parts of the open example, or else of the whole description. */
  private current = this.parts;

  addProse(text: string): void {
    scan(
      text,
      (markdown) => this.current.push(markdown),
      (groups) => this.addMarkup(groups),
    );
  }

  addCode(text: string, tag: string): void {
    this.current.push(new Code(text, LANGUAGE_OF_TAG.get(tag.toLowerCase())));
  }

  private addMarkup(groups: Groups): void {
    // Published schemas sometimes start an example twice.
    if (groups.exampleStart && this.current === this.parts) {
      this.current = [];
      this.parts.push({ kind: "example", parts: this.current });
    } else if (groups.exampleEnd) {
      this.current = this.parts;
    } else {
      this.current.push(partOf(groups));
    }
  }
}

function withPlainBreaks(text: string): string {
  return text.replace(CONTROL_OR_BREAK, (found) => (/[\r\x85\u2028\u2029]/.test(found) ? "\n" : " "));
}

export function parseDescription(written: string): DescriptionPart[] {
  // Most descriptions are one sentence.
  if (!NEEDS_PARSING.test(written)) return [written];
  const text = withPlainBreaks(written);
  if (!HAS_MARKUP.test(text)) return [text];
  const list = new PartList();
  let start = 0;
  let open: { readonly fence: string; readonly tag: string } | undefined;
  for (const match of text.matchAll(FENCE)) {
    const [line, fence = "", info = ""] = match;
    const [tag = ""] = info.trim().split(/\s/, 1);
    if (!open) {
      list.addProse(text.slice(start, match.index));
      start = match.index;
      open = { fence, tag };
    } else if (tag === "" && fence.startsWith(open.fence)) {
      const end = match.index + line.length;
      list.addCode(text.slice(start, end), open.tag);
      start = end;
      open = undefined;
    }
  }
  if (open) list.addCode(`${text.slice(start).trimEnd()}\n${open.fence}\n`, open.tag);
  else list.addProse(text.slice(start));
  return list.parts;
}
