// Descriptions are Markdown with Pulumi's markup for examples and names in several languages.

const OTHER_LANGUAGES = /^(python|py|go|golang|csharp|cs|c#|dotnet|fsharp|java|yaml|yml|hcl|terraform|tf|pcl|pp)$/i;
const HAS_MARKUP = /```|~~~|\{\{%|<span |<!--/;
const FENCE = /^[ \t>]*(`{3,}|~{3,})[ \t]*([^\s`]*)[^`]*$/;
const EXAMPLE = /\{\{% example %\}\}([^]*?)(?:\{\{% \/example %\}\}|$)/g;
const WRAPPER = /(\{\{% \/?(examples|choosable|chooser)\b[^%]*%\}\}|<!-- ?(Start|End) PulumiCodeChooser ?-->)\n?/g;
const NAME_BY_LANGUAGE = /<span pulumi-lang-nodejs="(.*?)"(?: pulumi-lang-[^>]*)?>[^<]*<\/span>/g;
const MEMBER_REFERENCE = /\{\{% ref (\S+) %\}\}/g;
// oxlint-disable-next-line no-control-regex
const CONTROL_OR_BREAK = /\r\n?|[\0-\x08\v\f\x0e-\x1f\x85\u2028\u2029]/g;

function withoutOtherLanguages(text: string): string {
  const kept: string[] = [];
  let open: { fence: string; keep: boolean } | undefined;
  for (const line of text.split("\n")) {
    const match = FENCE.exec(line);
    const fence = match?.[1] ?? "";
    const language = match?.[2] ?? "";
    const closes = open && language === "" && fence.startsWith(open.fence);
    if (!open && fence) open = { fence, keep: !OTHER_LANGUAGES.test(language) };
    const isSpareBlank = !open && line === "" && kept.at(-1) === "";
    if (open?.keep !== false && !isSpareBlank) kept.push(line);
    if (closes) open = undefined;
  }
  return kept.join("\n");
}

/** `#/resources/pkg:index:Bucket/properties/name` reads as `Bucket.name`. */
function referenceName(reference: string): string {
  const [name, ...path] = reference.replace(/^.*(:|%3A)/i, "").split("/");
  return path.length > 0 ? `${name}.${path.at(-1)}` : name!;
}

function forTypeScript(text: string): string {
  if (!HAS_MARKUP.test(text)) return text;
  return withoutOtherLanguages(text)
    .replace(EXAMPLE, (_, example: string) => (example.includes("```") ? example.replace(/^\n/, "") : ""))
    .replace(WRAPPER, "")
    .replace(NAME_BY_LANGUAGE, "$1")
    .replace(MEMBER_REFERENCE, (_, reference: string) => referenceName(reference));
}

function withPlainBreaks(text: string): string {
  return text.replace(CONTROL_OR_BREAK, (found) => (/[\r\x85\u2028\u2029]/.test(found) ? "\n" : " "));
}

const ONE_LINE_WIDTH = 110;
// oxlint-disable-next-line no-control-regex
const NEEDS_CARE = /[\0-\x1f\x85\u2028\u2029]|```|~~~|\{\{%|<span |<!--|\*\/|@ts-/;

function commentText(description: string, deprecation: string | undefined): string {
  // Most descriptions are one line that is safe as it is.
  if (!deprecation && !NEEDS_CARE.test(description)) return description.trim();
  let text = forTypeScript(withPlainBreaks(description)).trim();
  if (deprecation) text += `${text && "\n\n"}@deprecated ${forTypeScript(withPlainBreaks(deprecation)).trim()}`;
  // Markdown shows "\/" as "/".
  return text.replaceAll("*/", "*\\/");
}

/** A doc comment with its final line break, or "" when there is nothing to say. */
export function docComment(indent: string, description: string = "", deprecation?: string): string {
  const text = commentText(description, deprecation);
  if (text === "") return "";
  // On a comment's last line, the compiler would obey a directive such as "@ts-expect-error".
  const fitsOneLine = text.length < ONE_LINE_WIDTH && !text.includes("\n") && !text.includes("@ts-");
  if (fitsOneLine) return `${indent}/** ${text} */\n`;
  const lines = text.split("\n").map((line) => `${indent} * ${line}`.trimEnd());
  return `${indent}/**\n${lines.join("\n")}\n${indent} */\n`;
}
