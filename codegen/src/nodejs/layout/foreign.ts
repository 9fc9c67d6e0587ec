// What the members of other packages are called there.
import type { ForeignMember, PackageModel } from "@purlin/schema";
import { guessModule } from "../../analysis/references.js";
import type { Form } from "../../analysis/type-uses.js";
import { identifier } from "../identifiers.js";
import { typeName } from "./members.js";
import { modulePath } from "./modules.js";
import { hasArgsSuffix } from "./type-homes.js";

export function npmName({ name, language, spec }: PackageModel): string {
  return language.nodejs.packageName || `@${spec.namespace || "pulumi"}/${name.toLowerCase()}`;
}

export function foreignNpmName({ package: name, definition }: ForeignMember, { language }: PackageModel): string {
  const renames = language.nodejs.providerNameToModuleName ?? {};
  if (Object.hasOwn(renames, name)) return renames[name]!;
  return definition ? npmName(definition.model) : `@pulumi/${name.toLowerCase()}`;
}

/** The namespaces of a module under `types.input` and `types.output`. */
export function typeNamespaces(module: string): string[] {
  return module.split(/[/.]/).filter(Boolean).map(identifier);
}

interface Conventions {
  readonly module: string;
  readonly argsSuffix: boolean;
}

function guessConventions(token: string): Conventions {
  const { module, isBridged } = guessModule(token);
  return { module, argsSuffix: !isBridged && !token.startsWith("kubernetes:") };
}

/** The member's dotted name from the root of its package. */
export function foreignPath({ token, section, definition }: ForeignMember, form: Form): string {
  if (token.startsWith("pulumi:providers:")) return "Provider";
  const [, , name = ""] = token.split(":");
  const { module, argsSuffix } = definition
    ? { module: modulePath(definition.member, definition.model), argsSuffix: hasArgsSuffix(definition.model) }
    : guessConventions(token);
  if (section === "resources" || definition?.member.kind === "enum") {
    const modules = module.toLowerCase().split("/").filter(Boolean).map(identifier);
    return [...modules, typeName(name)].join(".");
  }
  const suffix = form === "args" && argsSuffix ? "Args" : "";
  return ["types", form === "output" ? "output" : "input", ...typeNamespaces(module), typeName(name) + suffix].join(
    ".",
  );
}
