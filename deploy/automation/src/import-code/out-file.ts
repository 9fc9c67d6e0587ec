// The file of `import --out`. Code that is there stays, since the next update would delete what it declares.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText, encodeText } from "@purlin/support";
import { checkOutputPath, editFile, isReplaceable, readIfPresent, replaceFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";

/** The source files of one language. */
export interface ProgramFiles {
  readonly title: string;
  readonly extension: string;
  /** The names of those that code can be added to. */
  readonly pattern: RegExp;
  /** The file's new text, or nothing if it has the code already. Lines end in LF. */
  merge(code: string, present: string): string | undefined;
}

const NAMESPACE_IMPORT = /^import \* as (\w+) from "([^"]+)";\n/gm;
const LEADING_IMPORTS = /^(?:(?:\/\/.*)?\n)*(?:import .*["'];?\n)+/;

export const TYPESCRIPT_FILES: ProgramFiles = {
  title: "TypeScript",
  extension: ".ts",
  pattern: /\.[cm]?tsx?$/i,
  merge: mergeTypeScript,
};

/** Empty for what is no plain file. Lines end in LF. */
export function outFileText(cwd: string, file: string): string {
  const path = resolve(cwd, file);
  const bytes = existsSync(path) && isReplaceable(path) ? readIfPresent(path) : undefined;
  return bytes ? decodeText(bytes, path).text.replaceAll("\r\n", "\n") : "";
}

/** Once the resources are imported it is too late to find out that their code has nowhere to go. */
export function checkOutFile(cwd: string, file: string, files: ProgramFiles): void {
  checkOutputPath(cwd, file);
  if (outFileText(cwd, file).trim() === "" || files.pattern.test(file)) return;
  throw new UserError(`The file is not empty, and the code can be added only to a ${files.title} file.`, {
    code: "file/in-the-way",
    at: { file },
    fix: `Nothing was imported. Give --out a new file, or one that ends in ${files.extension}.`,
  });
}

function withoutKnownImports(code: string, present: string): string {
  const singleStyle = present.replaceAll("'", '"');
  return code.replace(NAMESPACE_IMPORT, (line, name: string, module: string) => {
    return singleStyle.includes(`import * as ${name} from "${module}"`) ? "" : line;
  });
}

/** New imports join those at the top of the file, if it has any. */
function mergeTypeScript(code: string, present: string): string | undefined {
  const fresh = withoutKnownImports(code, present);
  const top = LEADING_IMPORTS.exec(present)?.[0];
  const imports = fresh.match(NAMESPACE_IMPORT);
  if (top === undefined || !imports) return appendNew(fresh, present);
  const withImports = top + imports.join("") + present.slice(top.length);
  return appendNew(fresh.replace(NAMESPACE_IMPORT, ""), withImports) ?? withImports;
}

/** Leaves out the paragraphs that the file has already, as after a preview of the same import. */
export function appendNew(code: string, present: string): string | undefined {
  const paragraphs = code.split("\n\n").map((paragraph) => paragraph.trim());
  const known = new Set(present.split("\n\n").map((paragraph) => paragraph.trim()));
  const added = paragraphs.filter((paragraph) => paragraph !== "" && !known.has(paragraph));
  const gap = present.endsWith("\n") ? "\n" : "\n\n";
  return added.length > 0 ? `${present}${gap}${added.join("\n\n")}\n` : undefined;
}

function withCode(
  current: Buffer | undefined,
  code: string,
  path: string,
  files: ProgramFiles,
): string | Buffer | undefined {
  if (!current?.length) return code;
  const { text, encoding } = decodeText(current, path);
  const merged = files.merge(code, text.replaceAll("\r\n", "\n"));
  if (merged === undefined) return undefined;
  return encodeText({ text: text.includes("\r\n") ? merged.replaceAll("\n", "\r\n") : merged, encoding });
}

export function addToOutFile(cwd: string, file: string, code: string, files: ProgramFiles): void {
  const path = resolve(cwd, file);
  if (isReplaceable(path)) editFile(path, (current) => withCode(current, code, path, files), { orInPlace: true });
  else replaceFile(path, code);
}
