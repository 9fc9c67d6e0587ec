import { Writer } from "../../text/writer.js";
import { PYTHON, scalar } from "../syntax.js";

/** Keyword arguments as code. Those that are undefined are left out. */
export type Keywords = Readonly<Record<string, string | undefined>>;

export function flag(isOn: boolean | undefined): string | undefined {
  return isOn ? "True" : undefined;
}

export function optionalScalar(value: unknown): string | undefined {
  return value === undefined ? undefined : scalar(value);
}

export function textList(texts: readonly string[]): string | undefined {
  return texts.length > 0 ? `[${texts.map(scalar).join(", ")}]` : undefined;
}

export function keywordArguments(keywords: Keywords): string[] {
  const given: string[] = [];
  for (const name in keywords) if (keywords[name] !== undefined) given.push(`${name}=${keywords[name]}`);
  return given;
}

/** Code with a line for each item. */
export function spread(opening: string, items: readonly string[], closing: string): string {
  if (items.length === 0) return opening + closing;
  return `${opening}\n    ${items.join(",\n").replaceAll("\n", "\n    ")},\n${closing}`;
}

export function optionalList(items: readonly string[]): string | undefined {
  return items.length > 0 ? spread("[", items, "]") : undefined;
}

export function dictionary(entries: readonly (readonly [key: string, code: string])[]): string {
  return spread(
    "{",
    entries.map(([key, code]) => `${scalar(key)}: ${code}`),
    "}",
  );
}

/** A call of the runtime on the module that makes it. */
export function definition(name: string, ...args: string[]): string {
  return spread(`_runtime.${name}(`, ["__name__", ...args], ")");
}

/** One .py file: a few calls of the runtime. `path` is dotted, from the package's root. */
export function tableFile(path: string, statements: readonly string[], doc = ""): string {
  const file = new Writer(PYTHON);
  file.doc({ description: doc });
  file.gap();
  file.line(`from ${".".repeat(path.split(".").length)} import _runtime`);
  for (const statement of statements) {
    file.gap();
    file.line(statement);
  }
  return file.text();
}
