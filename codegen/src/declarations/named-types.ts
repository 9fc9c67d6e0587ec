import type { Member } from "@purlin/schema";
import { modulePath } from "../layout/modules.js";
import { typeNamespaces } from "../layout/foreign.js";
import type { PackageLayout } from "../layout/index.js";
import type { TypeDeclaration, TypeSection } from "../layout/type-homes.js";
import { docComment } from "../text/docs.js";
import { literal } from "../text/literal.js";
import { NameScope } from "../text/names.js";
import { DeclarationFile } from "./file.js";
import { interfaceText } from "./types.js";

const SECTIONS: readonly TypeSection[] = ["inputs", "outputs", "enums"];

function declarationText(file: DeclarationFile, { target, form, localName }: TypeDeclaration): string {
  if (target.kind === "enum") {
    const values = new Set(target.values.map(({ value }) => literal(value)));
    return `${docComment("  ", target.description)}  export type ${localName} = ${[...values].join(" | ")};\n`;
  }
  const required = form === "output" ? target.requiredOutputs : target.requiredInputs;
  return interfaceText(file, localName, target, form, { indent: "  ", required });
}

function byName(a: TypeDeclaration, b: TypeDeclaration): number {
  return a.localName < b.localName ? -1 : 1;
}

/** Adds the object and enum types that live in this file, and gives its text. */
export function finishWithTypes(file: DeclarationFile): string {
  const { declarations } = file.layout.types.at(file.path);
  for (const section of SECTIONS) {
    const members = declarations.filter((declaration) => declaration.section === section).sort(byName);
    const texts = members.map((declaration) => declarationText(file, declaration));
    if (texts.length > 0) file.add(`export declare namespace ${section} {\n${texts.join("\n")}}\n`);
  }
  return file.text();
}

interface Namespace {
  readonly children: Map<string, Namespace>;
  readonly members: TypeDeclaration[];
}

function namespaceTree({ types, model }: PackageLayout, section: TypeSection, names: Set<string>): Namespace {
  const root: Namespace = { children: new Map(), members: [] };
  const byModule = new Map<string, Namespace>();
  const namespaceOf = (member: Member): Namespace => {
    let namespace = byModule.get(member.module);
    if (namespace) return namespace;
    namespace = root;
    for (const name of typeNamespaces(modulePath(member, model.nodejs))) {
      if (!namespace.children.has(name)) namespace.children.set(name, { children: new Map(), members: [] });
      namespace = namespace.children.get(name)!;
      names.add(name);
    }
    byModule.set(member.module, namespace);
    return namespace;
  };
  // Published packages have a namespace on both sides for every module with types, even an empty one.
  for (const object of model.objects) if (!object.isOverlay) namespaceOf(object);
  for (const declaration of types.declarations) {
    if (declaration.section !== section) continue;
    namespaceOf(declaration.target).members.push(declaration);
    names.add(declaration.publicName);
  }
  return root;
}

/** Names from the schema come before those with the `Args` suffix, which may clash with them. */
function byPriority(a: TypeDeclaration, b: TypeDeclaration): number {
  return Number(a.form === "args") - Number(b.form === "args") || (a.target.token < b.target.token ? -1 : 1);
}

function namespaceBody(file: DeclarationFile, { members, children }: Namespace, indent: string): string {
  const scope = new NameScope(children.keys());
  const aliases = members.sort(byPriority).map(({ target, form, publicName }) => {
    return `${indent}export import ${scope.claim(publicName)} = ${file.namedType(target, form)};\n`;
  });
  const nested = [...children.keys()].sort().map((name) => {
    const body = namespaceBody(file, children.get(name)!, `${indent}  `);
    return `${indent}export ${indent ? "" : "declare "}namespace ${name} {\n${body}${indent}}\n`;
  });
  return aliases.sort().join("") + nested.join("");
}

/** types/input.d.ts or types/output.d.ts, which give every object type its published name. */
export function declareTypeIndex(layout: PackageLayout, section: TypeSection, path: string): string {
  const names = new Set<string>();
  const tree = namespaceTree(layout, section, names);
  const file = new DeclarationFile(layout, path, names);
  const body = namespaceBody(file, tree, "");
  if (body) file.add(body);
  return file.text();
}
