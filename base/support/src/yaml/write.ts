import type { Scalar } from "yaml";
import { yaml } from "./library.js";
import { resolvePlain } from "./scalars.js";

export interface YamlStyle {
  readonly indent?: number;
  /** Writes text of several lines as a `|` block, which reads better but cannot stand everywhere. */
  readonly blockText?: boolean;
}

/** JSON leaves these bare, and go-yaml refuses them or takes them for line breaks. */
const UNSAFE_CHARACTERS = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
const CONTROL_CHARACTER = /[^\P{Cc}\t\n]/u;
const DATE = /^\d{4}-\d\d?-\d\d?(?![^Tt ])/;

/** They must all be inside double quotes. */
export function escapeUnsafeCharacters(text: string): string {
  return text.replace(UNSAFE_CHARACTERS, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** go-yaml finds a block's indentation from its first line, and refuses a tab there. Editors trim the ends of lines. */
function fitsBlock(text: string): boolean {
  return !/^\s/.test(text) && !text.endsWith("\n\n") && !/[ \t]$/m.test(text);
}

/** Nothing leaves the choice to the library, which knows the standard but not go-yaml. */
function styleOf(text: string, mayBeBlock: boolean): Scalar.Type | undefined {
  if (CONTROL_CHARACTER.test(text) || text.search(UNSAFE_CHARACTERS) !== -1) return "QUOTE_DOUBLE";
  if (text.includes("\n")) return mayBeBlock && fitsBlock(text) ? "BLOCK_LITERAL" : "QUOTE_DOUBLE";
  const isMisread = text === "<<" || text.includes("\t") || DATE.test(text) || typeof resolvePlain(text) !== "string";
  return isMisread || /^(---|\.\.\.)/.test(text) ? "QUOTE_DOUBLE" : undefined;
}

/** Ends with a line break. Pulumi reads the same value back, and so do readers of YAML 1.1 and 1.2. */
export function formatYaml(value: unknown, { indent = 2, blockText = true }: YamlStyle = {}): string {
  const document = new yaml.Document(value, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  yaml.visit(document, {
    Scalar(role, node) {
      if (typeof node.value === "string") node.type = styleOf(node.value, blockText && role !== "key");
    },
  });
  return escapeUnsafeCharacters(document.toString({ doubleQuotedAsJSON: true, indent, lineWidth: 0 }));
}
