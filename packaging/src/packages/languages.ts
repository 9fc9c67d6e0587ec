// Which languages a command was asked for.
import { LANGUAGES, type Language } from "@purlin/codegen";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";

const NODE_NAMES = ["typescript", "javascript"];
const PULUMI_ONLY = ["dotnet", "csharp", "c#", "java"];

export function languageNamed(name: string): Language {
  const known = Object.keys(LANGUAGES) as Language[];
  const language = NODE_NAMES.includes(name) ? "nodejs" : known.find((each) => each === name);
  if (language) return language;
  const fix = PULUMI_ONLY.includes(name.toLowerCase())
    ? "Use Pulumi's generator on the schema that `purlin package get-schema` prints."
    : (didYouMean(name, known) ?? `The languages are: ${known.join(", ")}.`);
  throw new UserError(`Purlin generates no code for "${name}".`, { code: "package/unsupported-language", fix });
}

export function languagesNamed(name: string): Language[] {
  return name === "all" ? (Object.keys(LANGUAGES) as Language[]) : [languageNamed(name)];
}
