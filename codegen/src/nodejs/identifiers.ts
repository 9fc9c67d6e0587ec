const RESERVED_WORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

const ASCII_IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

export function isReservedWord(name: string): boolean {
  return RESERVED_WORDS.has(name);
}

export function isAsciiIdentifier(text: string): boolean {
  return ASCII_IDENTIFIER.test(text);
}

/** Legal after a dot and in `export { x as NAME }`. It may still be a reserved word. */
export function identifierName(text: string): string {
  if (isAsciiIdentifier(text)) return text;
  const name = text.replace(/[^\p{ID_Continue}$]|[\u200c\u200d]/gu, "_");
  return /^[\p{ID_Start}_$]/u.test(name) ? name : `_${name}`;
}

/** Legal as the name of a declaration. */
export function identifier(text: string): string {
  const name = identifierName(text);
  return isReservedWord(name) ? `_${name}` : name;
}
