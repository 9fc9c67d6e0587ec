// Decides which file declares each object and enum type. The compiler should read only what a program uses. It also
// writes these paths into a library's declarations, so each must still hold after members and properties are added.
//
// A type lives with a member when it is named after it, as `BucketRule` is after `Bucket`, and nothing else uses it.
// Any other has a file of its own under _types/, named by its token alone. So an addition can only move a type from
// a member's file to its own, and the member's file then keeps an alias.
import { allMethods, stronglyConnected, type EnumType, type ObjectType, type PackageModel } from "@purlin/schema";
import type { ProviderFunction, Resource } from "@purlin/schema";
import { visitFunction, visitProperties, visitResource, type Form, type UseVisitor } from "../../analysis/type-uses.js";
import { foldCase, NameScope } from "../../text/name-scope.js";
import { fileName } from "../../text/paths.js";
import { typeName, type ModuleLayout } from "./members.js";
import { modulePath } from "./modules.js";

/** The namespaces of a home. The plain form has its own, so that adding it renames nothing. */
export type TypeSection = "inputs" | "plainInputs" | "outputs" | "enums";

export interface TypeHome {
  readonly path: string;
  /** The resource or function whose file it is. */
  readonly owner: Resource | ProviderFunction | undefined;
  /** What the owner uses directly. */
  readonly uses: TypeDeclaration[];
  readonly declarations: TypeDeclaration[];
  /** Types that live elsewhere, and may have lived here in an earlier release. */
  readonly aliases: TypeDeclaration[];
}

/** One form of one type. */
export interface TypeDeclaration {
  readonly target: ObjectType | EnumType;
  readonly form: Form;
  readonly section: TypeSection;
  /** Its name inside the section of its home. */
  localName: string;
  home: TypeHome;
  readonly uses: TypeDeclaration[];
  readonly users: Set<TypeHome>;
}

const SECTION_OF_FORM = { args: "inputs", plain: "plainInputs", output: "outputs" } as const;

function newHome(path: string, owner?: TypeHome["owner"]): TypeHome {
  return { path, owner, uses: [], declarations: [], aliases: [] };
}

/** Stands for the users that have no file. */
const NOWHERE = newHome("");

function isNamedAfter({ owner }: TypeHome, { target }: TypeDeclaration): boolean {
  if (owner?.module !== target.module) return false;
  const prefix = owner.kind === "resource" && owner.role === "provider" ? "Provider" : typeName(owner.name);
  return typeName(target.name).startsWith(prefix);
}

/** The types that would live with the home's owner if nothing else used them. */
function namesakesOf(home: TypeHome): Set<TypeDeclaration> {
  const found = new Set(home.uses.filter((used) => isNamedAfter(home, used)));
  // The set grows while it is walked.
  for (const { uses } of found) {
    for (const used of uses) if (isNamedAfter(home, used)) found.add(used);
  }
  return found;
}

export class TypeHomes {
  readonly declarations: TypeDeclaration[] = [];
  /** The files under _types/. */
  readonly shared: TypeHome[] = [];
  private readonly byPath = new Map<string, TypeHome>();
  private readonly forms = new Map<ObjectType | EnumType, Partial<Record<Form, TypeDeclaration>>>();
  private readonly localNames = new NameScope();

  constructor(
    private readonly model: PackageModel,
    modules: readonly ModuleLayout[],
  ) {
    for (const { resources, functions, config } of modules) {
      for (const { resource, path } of resources) visitResource(resource, this.addUser(path, resource));
      for (const { function: member, path } of functions) visitFunction(member, this.addUser(path, member));
      if (config) visitProperties(model.config, "output", this.addUser(config.path));
    }
    this.addUnusedPublishedTypes();
    // The list grows while it is walked.
    for (const { target, form, uses } of this.declarations) {
      const visit = this.visitor((used) => uses.push(used));
      if (target.kind === "object") visitProperties(target.properties, form, visit);
    }
    for (const group of stronglyConnected(this.declarations, ({ uses }) => uses).reverse()) this.settle(group);
    for (const home of this.byPath.values()) {
      for (const namesake of namesakesOf(home)) if (namesake.home !== home) home.aliases.push(namesake);
    }
  }

  find(target: ObjectType | EnumType, form: Form): TypeDeclaration {
    return this.forms.get(target)![target.kind === "enum" ? "output" : form]!;
  }

  at(path: string): TypeHome {
    return this.byPath.get(path)!;
  }

  /** Its name in a package made by Pulumi, which may clash with another's. */
  publicName({ target, form }: TypeDeclaration): string {
    const needsSuffix = hasArgsSuffix(this.model) || this.forms.get(target)!.plain !== undefined;
    return typeName(target.name) + (form === "args" && needsSuffix ? "Args" : "");
  }

  private addUser(path: string, owner?: TypeHome["owner"]): UseVisitor {
    const home = newHome(path, owner);
    this.byPath.set(path, home);
    return this.visitor((used) => {
      used.users.add(home);
      home.uses.push(used);
    });
  }

  /** Pulumi also declares the types of hand-written functions, and the plain form of a method's arguments. */
  private addUnusedPublishedTypes(): void {
    const visit = this.visitor(({ users }) => users.add(NOWHERE));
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
    const section = target.kind === "enum" ? "enums" : SECTION_OF_FORM[form];
    const declaration: TypeDeclaration = {
      target,
      form,
      section,
      localName: "",
      home: NOWHERE,
      uses: [],
      users: new Set(),
    };
    this.declarations.push(declaration);
    return (forms[form] = declaration);
  }

  private modulePrefix(target: ObjectType | EnumType): string {
    const module = modulePath(target, this.model).toLowerCase().replace(/\W/g, "-");
    return module && `${module}-`;
  }

  /** Types whose names differ only in case share a file. */
  private ownHome({ target }: TypeDeclaration): TypeHome {
    const path = `_types/${fileName(foldCase(this.modulePrefix(target) + typeName(target.name)))}`;
    let home = this.byPath.get(path);
    if (!home) {
      this.byPath.set(path, (home = newHome(path)));
      this.shared.push(home);
    }
    return home;
  }

  /** Types that lead to each other are settled together. Every other user of the group has its home by now. */
  private settle(group: readonly TypeDeclaration[]): void {
    const users = group.length === 1 ? group[0]!.users : new Set(group.flatMap((member) => [...member.users]));
    const [user = NOWHERE] = users;
    const livesWithUser = users.size === 1 && group.every((member) => isNamedAfter(user, member));
    for (const declaration of group) {
      const home = livesWithUser ? user : this.ownHome(declaration);
      declaration.home = home;
      declaration.localName = this.localName(declaration);
      home.declarations.push(declaration);
      for (const used of declaration.uses) used.users.add(home);
    }
  }

  /** It differs from that of every type that could share a home with it, as a declaration or as an alias. */
  private localName({ target, form, section }: TypeDeclaration): string {
    const suffix = form === "args" && hasArgsSuffix(this.model) ? "Args" : "";
    const scope = `${section} ${this.modulePrefix(target)}`;
    return this.localNames.claim(scope + typeName(target.name) + suffix).slice(scope.length);
  }
}

/** In these two modes an input type has the suffix only where its plain form needs the bare name. */
export function hasArgsSuffix({ language }: PackageModel): boolean {
  const { compatibility } = language.nodejs;
  return compatibility !== "tfbridge20" && compatibility !== "kubernetes20";
}
