// The file of `import --out`. Code that is there stays, since the next update would delete what it declares.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText, encodeText } from "@purlin/support";
import { checkOutputPath, editFile, isReplaceable, readIfPresent, replaceFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";

const TYPESCRIPT_FILE = /\.[cm]?tsx?$/i;
const NAMESPACE_IMPORT = /^import \* as (\w+) from "([^"]+)";\n/gm;

function presentText(bytes: Buffer | undefined, path: string): string {
  return bytes ? decodeText(bytes, path).text : "";
}

/** Once the resources are imported it is too late to find out that their code has nowhere to go. */
export function checkOutFile(cwd: string, file: string): void {
  checkOutputPath(cwd, file);
  const path = resolve(cwd, file);
  if (!existsSync(path) || !isReplaceable(path)) return;
  if (presentText(readIfPresent(path), path).trim() === "" || TYPESCRIPT_FILE.test(file)) return;
  throw new UserError("The file is not empty, and the code can be added only to a TypeScript file.", {
    code: "file/in-the-way",
    at: { file },
    fix: "Nothing was imported. Give --out a new file, or one that ends in .ts.",
  });
}

/** Leaves out the imports and declarations that the file has already, as after a preview of the same import. */
function whatIsNew(code: string, present: string): string {
  const singleStyle = present.replaceAll("'", '"');
  const withoutImports = code.replace(NAMESPACE_IMPORT, (line, name: string, module: string) => {
    return singleStyle.includes(`import * as ${name} from "${module}"`) ? "" : line;
  });
  const paragraphs = withoutImports.split("\n\n").map((paragraph) => paragraph.trim());
  const known = new Set(present.split("\n\n").map((paragraph) => paragraph.trim()));
  return paragraphs.filter((paragraph) => paragraph !== "" && !known.has(paragraph)).join("\n\n");
}

function withCode(current: Buffer | undefined, code: string, path: string): string | Buffer | undefined {
  if (!current?.length) return code;
  const { text, encoding } = decodeText(current, path);
  const added = whatIsNew(code, text.replaceAll("\r\n", "\n"));
  if (added === "") return undefined;
  const gap = text.endsWith("\n") ? "\n" : "\n\n";
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  return encodeText({ text: text + `${gap}${added}\n`.replaceAll("\n", lineBreak), encoding });
}

/** Adds the code at the end of the file. */
export function addToOutFile(cwd: string, file: string, code: string): void {
  const path = resolve(cwd, file);
  if (isReplaceable(path)) editFile(path, (current) => withCode(current, code, path), { orInPlace: true });
  else replaceFile(path, code);
}
