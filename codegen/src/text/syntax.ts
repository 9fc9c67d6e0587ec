import type { Readers } from "./markdown.js";

/** How one kind of source file spells things. The writer does the rest. */
export interface Syntax {
  /** Whose examples and names its comments keep, and how their text is escaped. */
  readonly readers: Readers;
  /** The lines that every file starts with. */
  readonly header: readonly string[];
  /** One level of indentation. */
  readonly indent: string;
  /** Whether a blank line comes between the header and the imports. */
  readonly setsImportsOff: boolean;
  importStatement(alias: string, from: string): string;
  /** A legal name that is as near to `text` as can be. */
  identifier(text: string): string;
  /** A string, a number, a boolean or null. No text can break out of it. */
  scalar(value: unknown): string;
  /** The key of an entry in a literal. */
  key(name: string): string;
  /** The lines of a doc comment, given Markdown. No text can break out of it. */
  docComment(description: string, deprecation: string | undefined): readonly string[];
}
