import type { Member, Side } from "@purlin/schema";
import { NameScope } from "../../text/name-scope.js";
import { typeNamespaces } from "../layout/foreign.js";
import type { PackageLayout } from "../layout/index.js";
import { modulePath } from "../layout/modules.js";
import type { TypeDeclaration, TypeSection } from "../layout/type-homes.js";
import { DeclarationFile } from "./file.js";
import { writeInterface } from "./interfaces.js";

const SECTIONS: readonly TypeSection[] = ["inputs", "plainInputs", "outputs", "enums"];

function writeDeclaration(file: DeclarationFile, { target, form, localName, home }: TypeDeclaration): void {
  if (home.path !== file.path) {
    file.gap();
    return file.line(`export import ${localName} = ${file.namedType(target, form)};`);
  }
  if (target.kind === "object") {
    const required = form === "output" ? target.requiredOutputs : target.requiredInputs;
    return writeInterface(file, localName, target, form, { required });
  }
  const values = new Set(target.values.map(({ value }) => file.literal(value)));
  file.gap();
  file.doc(target);
  file.line(`export type ${localName} = ${[...values].join(" | ")};`);
}

function byName(a: TypeDeclaration, b: TypeDeclaration): number {
  return a.localName < b.localName ? -1 : 1;
}

/** Adds the object and enum types that live in this file, and gives its text. */
export function finishWithTypes(file: DeclarationFile): string {
  const { declarations, aliases } = file.layout.types.at(file.path);
  const types = [...declarations, ...aliases].sort(byName);
  for (const section of SECTIONS) {
    const members = types.filter((declaration) => declaration.section === section);
    if (members.length === 0) continue;
    file.gap();
    file.block(`export declare namespace ${section} {`, () => {
      for (const declaration of members) writeDeclaration(file, declaration);
    });
  }
  return file.finish();
}

interface Namespace {
  readonly children: Map<string, Namespace>;
  readonly members: TypeDeclaration[];
}

function namespaceTree({ types, model }: PackageLayout, side: Side, names: Set<string>): Namespace {
  const root: Namespace = { children: new Map(), members: [] };
  const byModule = new Map<string, Namespace>();
  const namespaceOf = (member: Member): Namespace => {
    let namespace = byModule.get(member.module);
    if (namespace) return namespace;
    namespace = root;
    for (const name of typeNamespaces(modulePath(member, model))) {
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
    if (declaration.section === "enums" || (declaration.form === "output") !== (side === "output")) continue;
    namespaceOf(declaration.target).members.push(declaration);
    names.add(types.publicName(declaration));
  }
  return root;
}

/** Names from the schema come before those with the `Args` suffix, which may clash with them. */
function byPriority(a: TypeDeclaration, b: TypeDeclaration): number {
  return Number(a.form === "args") - Number(b.form === "args") || (a.target.token < b.target.token ? -1 : 1);
}

function writeNamespaceBody(file: DeclarationFile, { members, children }: Namespace, keywords: string): void {
  const scope = new NameScope(children.keys());
  const aliases = members.sort(byPriority).map((declaration) => {
    const name = scope.claim(file.layout.types.publicName(declaration));
    return `export import ${name} = ${file.namedType(declaration.target, declaration.form)};`;
  });
  for (const alias of aliases.sort()) file.line(alias);
  for (const name of [...children.keys()].sort()) {
    // What is inside a declared namespace may not say `declare` again.
    file.block(`${keywords} namespace ${name} {`, () => writeNamespaceBody(file, children.get(name)!, "export"));
  }
}

/** types/input.d.ts or types/output.d.ts, which give every object type its published name. */
export function declareTypeIndex(layout: PackageLayout, side: Side, path: string): string {
  const names = new Set<string>();
  const tree = namespaceTree(layout, side, names);
  const file = new DeclarationFile(layout, path, names);
  file.gap();
  writeNamespaceBody(file, tree, "export declare");
  return file.finish();
}
