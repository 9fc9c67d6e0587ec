// Expressions that get a value from another resource or from config.
import type { Type } from "@purlin/schema";
import type { OutputReference, TextPart, ValueSource } from "../../program.js";
import { isAsciiIdentifier } from "../identifiers.js";
import type { ValuePath, ValueScope } from "./value-code.js";

const CONFIG_GETTERS: Partial<Record<Type["kind"], string>> = {
  string: "",
  boolean: "Boolean",
  integer: "Number",
  number: "Number",
};

function referenceCode({ urn, property }: OutputReference, scope: ValueScope): string {
  const access = isAsciiIdentifier(property) ? `.${property}` : `[${scope.file.literal(property)}]`;
  return `${scope.variableOf(urn)}${access}`;
}

function templateText(text: string, { file }: ValueScope): string {
  const escaped = file.literal(text).slice(1, -1);
  return escaped.replace(/\\.|`|\$\{/g, (match) => {
    if (match === '\\"') return '"';
    return match.startsWith("\\") ? match : `\\${match}`;
  });
}

export function joinedCode(parts: readonly TextPart[], scope: ValueScope): string {
  const [first] = parts;
  if (parts.length === 1 && typeof first === "object") return referenceCode(first, scope);
  const pieces = parts.map((part) => {
    return typeof part === "string" ? templateText(part, scope) : `\${${referenceCode(part, scope)}}`;
  });
  return `${scope.runtime()}.interpolate\`${pieces.join("")}\``;
}

function filledCode(template: string, fills: ReadonlyMap<string, OutputReference>, scope: ValueScope): string {
  const placeholders = [...fills.keys()];
  const names = placeholders.map((_, index) => `value${index + 1}`);
  const inputs = [template, ...Array.from(fills.values(), (reference) => referenceCode(reference, scope))];
  // Unlike `replaceAll`, this gives no meaning to a `$` in a password.
  const steps = placeholders.map((text, index) => `.split(${scope.file.literal(text)}).join(${names[index]})`);
  const fill = `([template, ${names.join(", ")}]) => template${steps.join("")}`;
  return `${scope.runtime()}.all([${inputs.join(", ")}]).apply(${fill})`;
}

export function sourceCode(source: ValueSource, type: Type | undefined, path: ValuePath, scope: ValueScope): string {
  const { file } = scope;
  if (source.kind === "template") return filledCode(scope.secret(path, source.template), source.fills, scope);
  if (source.kind === "outputs") {
    const code = joinedCode(source.parts, scope);
    return source.needsMark ? `${scope.runtime()}.secret(${code})` : code;
  }
  const getter = CONFIG_GETTERS[type?.kind ?? "string"] ?? "Object<any>";
  const method = `require${source.isSecret ? "Secret" : ""}${getter}`;
  return `new ${scope.runtime()}.Config(${file.literal(source.namespace)}).${method}(${file.literal(source.key)})`;
}
