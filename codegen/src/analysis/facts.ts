// What a reader must know of a property, beyond its type and its description. Hovers and pages say it alike.
import { kitOptionsOf, type Property, type Resource } from "@purlin/schema";
import { codeSpan } from "../text/prose.js";
import { hasDefault } from "./defaults.js";

/** A `setting` of the config module is read, and has its default filled in. */
export type PropertyRole = "input" | "output" | "setting";

function defaultFact({ default: value, environment, secret }: Property): string {
  const sources: string[] = [];
  if (environment.length > 0) sources.push(`the environment variable ${environment.map(codeSpan).join(" or ")}`);
  if (value !== undefined) sources.push(secret ? "a value in the schema" : codeSpan(JSON.stringify(value)));
  return `Defaults to ${sources.join(", or else ")}.`;
}

/** Sentences in Markdown, or "" for most properties. */
export function factsOf(property: Property, role: PropertyRole): string {
  const replaces = role === "input" && (property.replaceOnChanges || property.willReplaceOnChanges);
  let facts = role !== "output" && hasDefault(property) ? defaultFact(property) : "";
  if (property.secret) facts += " It is a secret.";
  if (role === "input" && kitOptionsOf(property).unordered) facts += " Its order does not matter.";
  if (replaces) facts += " Changing it forces a replacement.";
  return facts.trimStart();
}

/** Schemas put `replaceOnChanges` on the output of the same name, but it is the input that users change. */
export function describedInputs({ inputs, outputs }: Resource): readonly Property[] {
  const replacing = new Set(outputs.filter((output) => output.replaceOnChanges).map(({ name }) => name));
  if (replacing.size === 0) return inputs;
  return inputs.map((input) => (replacing.has(input.name) ? { ...input, replaceOnChanges: true } : input));
}
