// Reads and edits the lists of packages in requirements.txt and pyproject.toml, as text.
import { posix } from "node:path";
import { normalName } from "@purlin/codegen";

function withoutComment(line: string): string {
  return line.replace(/(^|\s)#.*/, "").trim();
}

/** Whether a line of requirements.txt installs this folder, editable or not. */
export function isLineFor(line: string, path: string): boolean {
  const target = withoutComment(line).replace(/^(-e|--editable)[\s=]*/, "");
  return target !== "" && posix.join(target.replaceAll('"', ""), ".") === posix.join(path, ".");
}

/** Whether a line of requirements.txt asks for this package by name. */
export function isLineNaming(line: string, packageName: string): boolean {
  const name = /^([A-Za-z\d][\w.-]*)\s*(?:$|[[<>=!~;@(\\])/.exec(withoutComment(line))?.[1];
  return name !== undefined && normalName(name) === normalName(packageName);
}

/** A line that ends in a backslash goes on in the next, as the hashes of a pinned package do. */
export function linesOf(requirements: string): string[] {
  return requirements.split(/(?<=(?<!\\\r?)\n)/);
}

export function withLineFor(requirements: string, path: string): string {
  if (linesOf(requirements).some((line) => isLineFor(line, path) && line.trimStart().startsWith("-")))
    return requirements;
  const ending = requirements.includes("\r\n") ? "\r\n" : "\n";
  const rest = withoutLines(requirements, (line) => isLineFor(line, path));
  return `${rest}${rest === "" || rest.endsWith("\n") ? "" : ending}-e ${/\s/.test(path) ? `"${path}"` : path}${ending}`;
}

export function withoutLines(requirements: string, isUnwanted: (line: string) => boolean): string {
  return linesOf(requirements)
    .filter((line) => !isUnwanted(line))
    .join("");
}

function tomlLines(pyproject: string): string[] {
  return pyproject.split("\n").map(withoutComment);
}

export function pyprojectLinks(pyproject: string, path: string): boolean {
  const paths = tomlLines(pyproject).flatMap((line) => /\bpath\s*=\s*["']([^"']+)/.exec(line)?.[1] ?? []);
  return paths.some((other) => isLineFor(other, path));
}

/** In a list of requirements, or as a key in Poetry's table. The project's own name and its keywords do not count. */
export function pyprojectNames(pyproject: string, packageName: string): boolean {
  return tomlLines(pyproject).some((line) => {
    if (/^(name|description|keywords|module|packages)\s*=/.test(line)) return false;
    const texts = Array.from(line.matchAll(/"([^"]*)"|'([^']*)'/g), (match) => match[1] ?? match[2]!);
    return [line, ...texts].some((text) => isLineNaming(text, packageName));
  });
}
