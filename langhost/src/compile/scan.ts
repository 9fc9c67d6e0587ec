// What a source file may say, found without a compiler, so that a run with a warm cache starts none.
// Nothing is edited by these answers. A match in a comment or a string costs only time.

const STATIC_IMPORT = /\b(?:from|import|import\s+[\w$]+\s*=\s*require\s*\()\s*["']([^"'\n]+)["']/g;
const DYNAMIC_IMPORT = /\bimport\s*\(\s*["'`]([^"'`\n]+)["'`]/g;
const REFERENCE = /^\/\/\/\s*<reference\s+path\s*=\s*["']([^"'\n]+)["']/gm;
const IMPORT_CLAUSE = /\bimport\s(?!\s*type\s)([\w$\s,*]*(?:\{[^{}]*\}\s*)?)from\s*["']([^"'\n]+)["']/g;
const IMPORT_REQUIRE = /\bimport\s+([\w$]+)\s*=\s*require\s*\(\s*["']([^"'\n]+)["']/g;
const EXPORT_LIST = /\bexport\s*\{([^{}]*)\}(?:\s*from\s*["']([^"'\n]+)["'])?/g;
const EXPORT_ALL = /\bexport\s*\*(?:\s*as\s+[\w$]+)?\s*from\s*["']([^"'\n]+)["']/g;
const ALIAS = /\b(?:export\s+default\s|export\s*=|import\s+[\w$]+\s*=)\s*([\w$]+)(?=[\w$.]*[ \t]*(?:;|\/|$))/gm;
const ENUM = /\benum\s+[\w$]+\s*\{([^}]*)\}/g;
const CONST_ENUM = /\bconst\s+enum\s+[\w$]+\s*\{((?:\/\*[^]*?\*\/|\/\/.*|"[^"\n]*"|'[^'\n]*'|[^}])*)/g;
const COMMENT = /\/\*[^]*?\*\/|\/\/.*|("[^"\n]*"|'[^'\n]*')/g;
const ENUM_MEMBER = /(?:^|,)\s*["']?([\p{ID_Continue}$]+)/gu;
const MEMBER_ACCESS = /(?:\.\s*|\[\s*["'`])([\p{ID_Continue}$]+)/gu;
const DECORATOR = /(?:^|[\s(,;{])@[\w$(]/;
const COMMONJS_SYNTAX = /\bexport\s*=|\bimport\s+[\w$]+\s*=\s*require\b/;

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1]!);
}

const wordsIn = (text: string): string[] => text.match(/[\p{ID_Continue}$]+/gu) ?? [];

export const staticImports = (source: string): string[] => captures(source, STATIC_IMPORT);
export const dynamicImports = (source: string): string[] => captures(source, DYNAMIC_IMPORT);
export const allImports = (source: string): string[] => [...staticImports(source), ...dynamicImports(source)];
export const referencedPaths = (source: string): string[] => captures(source, REFERENCE);
export const starExports = (source: string): string[] => captures(source, EXPORT_ALL);
export const accessedMembers = (source: string): string[] => captures(source, MEMBER_ACCESS);
export const hasDecorator = (source: string): boolean => DECORATOR.test(source);
export const hasCommonJsSyntax = (source: string): boolean => COMMONJS_SYNTAX.test(source);

export function defaultImports(source: string): string[] {
  const clauses = [...source.matchAll(IMPORT_CLAUSE)];
  return clauses.filter(([, names]) => /^\s*[\w$]|\bdefault\s+as\b/.test(names!)).map((match) => match[2]!);
}

/** Of a name with other characters, the first word. */
export function constEnumMembers(source: string): string[] {
  return captures(source, CONST_ENUM).flatMap((body) => captures(body.replace(COMMENT, "$1"), ENUM_MEMBER));
}

/** The imports whose names the file exports again, aliases or makes an enum of. What those are decides its output. */
export function passedOnImports(source: string): string[] {
  const lists = [...source.matchAll(EXPORT_LIST)];
  const direct = lists.flatMap(([, , specifier]) => specifier ?? []);
  const ownLists = lists.filter(([, , specifier]) => !specifier).map(([, names]) => names!);
  const passedOn = new Set(
    [
      ...ownLists,
      ...captures(source, ALIAS),
      ...captures(source, ENUM).map((body) => body.replace(COMMENT, "")),
    ].flatMap(wordsIn),
  );
  passedOn.delete("as");
  if (passedOn.size === 0) return direct;
  const imports = [...source.matchAll(IMPORT_CLAUSE), ...source.matchAll(IMPORT_REQUIRE)];
  const indirect = imports.filter(([, names]) => wordsIn(names!).some((name) => passedOn.has(name)));
  return [...direct, ...indirect.map((match) => match[2]!)];
}
