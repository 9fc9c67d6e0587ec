// Decides which file declares each object and enum type, so that the compiler reads only what a program uses.
//
// A type lives with its user when it has one user. Otherwise it lives in a file under _types/, with the types that
// have exactly the same users. So whoever needs one type of a file needs them all.
import { allMethods, stronglyConnected, type EnumType, type ObjectType, type PackageModel } from "@purlin/schema";
import { visitFunction, visitProperties, visitResource, type Form, type UseVisitor } from "../../analysis/type-uses.js";
import { camelCase } from "../../text/letter-case.js";
import { NameScope } from "../../text/name-scope.js";
import { claimFileName } from "../../text/paths.js";
import { typeName, type ModuleLayout } from "./members.js";
import { modulePath } from "./modules.js";

export type TypeSection = "inputs" | "outputs" | "enums";

export interface TypeHome {
  readonly id: number;
  readonly path: string;
  readonly declarations: TypeDeclaration[];
  readonly names: Partial<Record<TypeSection, NameScope>>;
}

/** One form of one type. */
export interface TypeDeclaration {
  readonly target: ObjectType | EnumType;
  readonly form: Form;
  readonly section: TypeSection;
  /** Its name in a package made by Pulumi, which may clash with another's. */
  publicName: string;
  /** Its name inside the section of its home. */
  localName: string;
  home: TypeHome;
  readonly uses: TypeDeclaration[];
  readonly users: Set<TypeHome>;
}

function newHome(id: number, path: string): TypeHome {
  return { id, path, declarations: [], names: {} };
}

const NOWHERE = newHome(-1, "");

export class TypeHomes {
  readonly declarations: TypeDeclaration[] = [];
  /** The files under _types/, by the homes that use them. */
  readonly shared = new Map<string, TypeHome>();
  private readonly byPath = new Map<string, TypeHome>();
  private readonly forms = new Map<ObjectType | EnumType, Partial<Record<Form, TypeDeclaration>>>();
  private readonly sharedNames = NameScope.forFiles([]);

  constructor(
    private readonly model: PackageModel,
    modules: readonly ModuleLayout[],
  ) {
    for (const { resources, functions, config } of modules) {
      for (const { resource, path } of resources) visitResource(resource, this.usesOf(path));
      for (const { function: member, path } of functions) visitFunction(member, this.usesOf(path));
      if (config) visitProperties(model.config, "output", this.usesOf(config.path));
    }
    this.addUnusedPublishedTypes();
    // The list grows while it is walked.
    for (const { target, form, uses } of this.declarations) {
      const visit = this.visitor((used) => uses.push(used));
      if (target.kind === "object") visitProperties(target.properties, form, visit);
    }
    for (const group of stronglyConnected(this.declarations, ({ uses }) => uses).reverse()) this.settle(group);
  }

  find(target: ObjectType | EnumType, form: Form): TypeDeclaration {
    return this.forms.get(target)![target.kind === "enum" ? "output" : form]!;
  }

  /** The home of the types that only the member in this file uses. */
  at(path: string): TypeHome {
    let home = this.byPath.get(path);
    if (!home) this.byPath.set(path, (home = newHome(this.byPath.size, path)));
    return home;
  }

  private usesOf(path: string): UseVisitor {
    const home = this.at(path);
    return this.visitor(({ users }) => users.add(home));
  }

  /** Pulumi also declares the types of hand-written functions, and the plain form of a method's arguments. */
  private addUnusedPublishedTypes(): void {
    const visit = this.visitor(() => {});
    for (const method of allMethods(this.model)) visitFunction(method, visit);
    for (const member of this.model.functions) if (member.isOverlay) visitFunction(member, visit);
  }

  private visitor(onUse: (declaration: TypeDeclaration) => unknown): UseVisitor {
    return (target, form) => {
      if (target.kind !== "resource") onUse(this.declare(target, target.kind === "enum" ? "output" : form));
    };
  }

  private declare(target: ObjectType | EnumType, form: Form): TypeDeclaration {
    let forms = this.forms.get(target);
    if (!forms) this.forms.set(target, (forms = {}));
    if (forms[form]) return forms[form];
    const objectSection = form === "output" ? "outputs" : "inputs";
    const section = target.kind === "enum" ? "enums" : objectSection;
    const declaration: TypeDeclaration = {
      target,
      form,
      section,
      publicName: "",
      localName: "",
      home: NOWHERE,
      uses: [],
      users: new Set(),
    };
    this.declarations.push(declaration);
    return (forms[form] = declaration);
  }

  private publicName({ target, form }: TypeDeclaration): string {
    const needsSuffix = hasArgsSuffix(this.model) || this.forms.get(target)!.plain !== undefined;
    return typeName(target.name) + (form === "args" && needsSuffix ? "Args" : "");
  }

  private sharedHome(users: ReadonlySet<TypeHome>, { target }: TypeDeclaration): TypeHome {
    const key = Array.from(users, ({ id }) => id)
      .sort((a, b) => a - b)
      .join();
    if (!this.shared.has(key)) {
      const prefix = modulePath(target, this.model).toLowerCase().replace(/\W/g, "-");
      const wanted = (prefix && `${prefix}-`) + camelCase(typeName(target.name));
      this.shared.set(key, this.at(`_types/${claimFileName(this.sharedNames, wanted)}`));
    }
    return this.shared.get(key)!;
  }

  /** Every user of the group has its home by now. */
  private settle(group: readonly TypeDeclaration[]): void {
    const users = group.length === 1 ? group[0]!.users : new Set(group.flatMap((member) => [...member.users]));
    const home = users.size === 1 ? [...users][0]! : this.sharedHome(users, group[0]!);
    for (const declaration of group) {
      declaration.home = home;
      declaration.publicName = this.publicName(declaration);
      declaration.localName = (home.names[declaration.section] ??= new NameScope()).claim(declaration.publicName);
      home.declarations.push(declaration);
      for (const used of declaration.uses) used.users.add(home);
    }
  }
}

/** In these two modes an input type has the suffix only where its plain form needs the bare name. */
export function hasArgsSuffix({ language }: PackageModel): boolean {
  const { compatibility } = language.nodejs;
  return compatibility !== "tfbridge20" && compatibility !== "kubernetes20";
}
