/** A string is Markdown. Its lines end with "\n", and it holds no other control character but the tab. */
export type DescriptionPart = string | Divider | CodeBlock | Example | NameByLanguage | MemberReference;

/** Where a group of examples, or a choice between languages, starts or ends. It has no text. */
export interface Divider {
  readonly kind: "divider";
}

export interface CodeBlock {
  readonly kind: "code";
  /** Such as `nodejs`, `python` or `go`. Nothing for what every reader needs, such as shell commands and JSON. */
  readonly language: string | undefined;
  /** With both fences, also where the schema leaves out the second. */
  readonly parts: readonly DescriptionPart[];
}

/** A heading and prose, with the same code in several languages. */
export interface Example {
  readonly kind: "example";
  readonly parts: readonly DescriptionPart[];
}

export interface NameByLanguage {
  readonly kind: "name";
  /** A language that the schema leaves out gets the text between the tags. */
  spellingIn(language: string): string;
}

export interface MemberReference {
  readonly kind: "reference";
  /** Such as `#/resources/shop:index:Shelf/properties/size`. */
  readonly ref: string;
  /** The last part of the member's token. */
  readonly member: string;
  readonly property: string | undefined;
}
