// The class that a named type stands for, in this package or in another.
import type { ForeignMember, PackageMember, Type } from "@purlin/schema";
import { guessModule } from "../../analysis/references.js";
import type { Form } from "../../analysis/type-uses.js";
import { className } from "../identifiers.js";
import { defaultPackageName, layOutPackage, type PackageLayout } from "./index.js";
import type { Home } from "./members.js";
import { foldersOf, within } from "./modules.js";

export interface Reference extends Home {
  readonly kind: "object" | "enum" | "resource";
  /** The import name of another package. */
  readonly package: string | undefined;
  readonly dictName?: string | undefined;
}

function referenceIn(layout: PackageLayout, member: PackageMember, form: Form): Reference | undefined {
  if (member.kind === "function") return undefined;
  const objectClass = member.kind === "object" ? layout.classes[form].get(member) : undefined;
  const home = member.kind === "object" ? objectClass : layout.homes.get(member);
  return (
    home && { kind: member.kind, package: undefined, file: home.file, name: home.name, dictName: objectClass?.dictName }
  );
}

/** Without that package's schema, its names are those that Pulumi's generator usually gives. */
function guessedReference({ package: owner, token, section }: ForeignMember, form: Form): Reference {
  if (token.startsWith("pulumi:providers:")) {
    return { kind: "resource", package: defaultPackageName(owner), file: "", name: "Provider" };
  }
  const name = className(token.slice(token.lastIndexOf(":") + 1));
  const module = foldersOf(guessModule(token).module, {}).join(".");
  const other = owner === "pulumi" ? owner : defaultPackageName(owner);
  if (section === "resources") return { kind: "resource", package: other, file: module, name };
  if (form === "output") return { kind: "object", package: other, file: within(module, "outputs"), name };
  return { kind: "object", package: other, file: module, name: `${name}Args` };
}

/** Nothing for a type with no class: one that is written by hand, or that its package does not have in this form. */
export function referenceTo(layout: PackageLayout, type: Type, form: Form): Reference | undefined {
  if (!("target" in type)) return undefined;
  if (type.kind === "foreign" && !type.target.definition) {
    return type.primitive ? undefined : guessedReference(type.target, form);
  }
  const { member, model } =
    type.kind === "foreign" ? type.target.definition! : { member: type.target, model: undefined };
  const own = model ? undefined : referenceIn(layout, member, form);
  if (own) return own;
  // The fields of a result may be those of another package's object.
  for (const other of (model ? [model] : layout.model.references).map(layOutPackage)) {
    const found = referenceIn(other, member, form);
    if (found) return { ...found, package: other.importName };
  }
  return undefined;
}
