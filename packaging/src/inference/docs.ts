// What a doc comment says: its text, and the tags that add to a schema.
import { closest } from "@purlin/support";
import { Node, ts, type Symbol as TsSymbol } from "./compiler.js";
import { descriptionOf, type Comment } from "./doc-sections.js";
import { locationOf, type Problems } from "./problems.js";

/** Each lists names, and may be repeated. */
const RENAME_TAGS = ["renamedFrom", "savedAs"] as const;
const SCHEMA_TAGS = [
  ...RENAME_TAGS,
  "unordered",
  "secret",
  "replaceOnChanges",
  "default",
  "env",
  "integer",
  "deprecated",
  "internal",
] as const;
type SchemaTag = (typeof SCHEMA_TAGS)[number];

/** Ordinary tags that are only a slip away from ours. */
const OTHER_TAGS = ["see", "enum", "defaultValue", "inner"];

export interface Docs {
  readonly description: string | undefined;
  readonly deprecationMessage: string | undefined;
  readonly tags: Readonly<Partial<Record<SchemaTag, string>>>;
}

const NO_DOCS: Docs = { description: undefined, deprecationMessage: undefined, tags: {} };

/** The compiler's own types have comments too, which are not about the provider. */
function isOwn(declaration: Node): boolean {
  return !/\/typescript\/lib\/|\/@types\/node\//.test(declaration.getSourceFile().getFilePath());
}

/** The compiler passes over a doc comment that shares its line with earlier code, as in a one-line interface. */
function sameLineComment(declaration: Node): Comment | undefined {
  const before = declaration.getSourceFile().getFullText().slice(declaration.getPos(), declaration.getStart());
  // One line that ends the line of the code before it is about that code.
  const [, oneLine, lines] =
    /^[ \t]*\/\*\*(?:(.*)\*\/[ \t]*|((?:(?!\*\/).)*\r?\n(?:(?!\*\/)[^])*)\*\/\s*)$/.exec(before) ?? [];
  const body = oneLine ?? lines?.replace(/^[ \t]*\* ?/gm, "");
  if (body === undefined) return undefined;
  const [text = "", ...parts] = body.split(/(?:^|\s)@(?=\w)/);
  return { text, tags: parts.map((part) => ({ name: /^\w+/.exec(part)![0], text: part.replace(/^\w+/, "") })) };
}

/** The compiler takes the scheme of an address after `@see` for a name, and may set it off with a space. */
function tagText(name: string, text: string): string {
  return name === "see" ? text.replace(/^(https?) :/, "$1:") : text;
}

function commentOf({ compilerSymbol }: TsSymbol, declaration: Node): Comment {
  const checker = declaration.getProject().getTypeChecker().compilerObject;
  const tags = compilerSymbol
    .getJsDocTags(checker)
    .map(({ name, text }) => ({ name, text: tagText(name, ts.displayPartsToString(text)) }));
  return (
    sameLineComment(declaration) ?? {
      text: ts.displayPartsToString(compilerSymbol.getDocumentationComment(checker)),
      tags,
    }
  );
}

function mentionsSecret(declaration: Node): boolean {
  const comments = [...declaration.getLeadingCommentRanges(), ...declaration.getTrailingCommentRanges()];
  const endsLine = (end: number): boolean =>
    /^[ \t]*(\r?\n|$)/.test(
      declaration
        .getSourceFile()
        .getFullText()
        .slice(end, end + 80),
    );
  return comments.some((comment) => /^[/*\s]*@secret\b/.test(comment.getText()) && endsLine(comment.getEnd()));
}

export function docsOf(symbol: TsSymbol | undefined, problems: Problems): Docs {
  const declaration = symbol?.getDeclarations()[0];
  if (!symbol || !declaration || !isOwn(declaration)) return NO_DOCS;
  const comment = commentOf(symbol, declaration);
  const tags: Partial<Record<SchemaTag, string>> = {};
  // A misspelt or misplaced `@secret` would silently leave a value in the clear.
  for (const { name, text } of comment.tags) {
    const meant = OTHER_TAGS.includes(name) ? undefined : closest(name, SCHEMA_TAGS);
    const earlier = RENAME_TAGS.some((tag) => tag === name) ? (tags[name as SchemaTag] ?? "") : "";
    if (meant === name) tags[name as SchemaTag] = `${earlier} ${text}`.trim();
    else if (meant) problems.add(locationOf(declaration), `The tag @${name} is not known.`, `Did you mean @${meant}?`);
  }
  if (tags.secret === undefined && mentionsSecret(declaration)) {
    problems.add(
      locationOf(declaration),
      "@secret has no effect here.",
      "Put it in a /** doc comment */ before the property.",
    );
  }
  const deprecationMessage = tags.deprecated === undefined ? undefined : tags.deprecated || "This is deprecated.";
  return { description: descriptionOf(comment), deprecationMessage, tags };
}

/** The variable, class or function that a member such as `Note` or `Note: note` stands for. */
function targetOf(member: TsSymbol): TsSymbol | undefined {
  const declaration = member.getDeclarations()[0];
  let target: TsSymbol | undefined = member;
  if (Node.isShorthandPropertyAssignment(declaration)) target = declaration.getValueSymbol();
  if (Node.isPropertyAssignment(declaration)) {
    const value = declaration.getInitializer();
    target = (Node.isNewExpression(value) ? value.getExpression() : value)?.getSymbol();
  }
  return target?.getAliasedSymbol() ?? target;
}

/** The comment where a member is listed, or else the one where it is declared. */
export function memberDocs(member: TsSymbol, problems: Problems): Docs {
  const [listed, declared] = [docsOf(member, problems), docsOf(targetOf(member), problems)];
  return {
    description: listed.description ?? declared.description,
    deprecationMessage: listed.deprecationMessage ?? declared.deprecationMessage,
    tags: { ...declared.tags, ...listed.tags },
  };
}
