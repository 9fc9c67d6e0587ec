// Which Input, Output, Ptr, Array and Map forms each type has. They are those that Pulumi's generator declares, and
// those that it refers to and leaves out.
import { allMethods, allResources } from "@purlin/schema";
import type { ObjectType, PackageModel, Property, ProviderFunction, Resource, Type } from "@purlin/schema";
import type { NamedTarget } from "../../analysis/type-uses.js";
import type { GoOptions } from "../options.js";
import { inputsOf, stateOf } from "./properties.js";
import { namedOf, type Container } from "./shapes.js";

/** Each level has all that the one before it has. */
export const Level = { plain: 0, output: 1, input: 2 } as const;
export type Level = (typeof Level)[keyof typeof Level];

/** Levels by what follows the type's name: "", "Ptr", "Array", "ArrayMap" and so on. */
export type Forms = ReadonlyMap<string, Level>;

interface Use {
  readonly level: Level;
  /** It is optional, or is inside an object that is. */
  readonly optional: boolean;
  /** It is declared in an `Args` struct. */
  readonly inArgs?: boolean;
}

export interface FormContext {
  readonly options: GoOptions;
  isOptional(property: Property): boolean;
  /** Nothing for a member of this package. */
  foreignForms(member: NamedTarget): Forms | undefined;
}

const NO_FORMS: Forms = new Map();

/** A function's single value travels as the only entry of a map. */
export function resultMap(type: Type): Type {
  return { kind: "map", element: type, plain: false };
}

export class FormFinder {
  /** Leaves of other packages that lack a form that is needed. */
  readonly untyped = new Set<Type>();
  private readonly forms = new Map<NamedTarget, Map<string, Level>>();
  /** A bit for each use that the object has been entered in. */
  private readonly entered = new Map<ObjectType, number>();
  /** A chain of types can be longer than the call stack. */
  private readonly pending: [ObjectType, Use][] = [];

  constructor(
    model: PackageModel,
    private readonly context: FormContext,
  ) {
    const unused: Use = { level: Level.plain, optional: false };
    for (const target of model.objects) this.visit({ kind: "object", target, plain: false }, unused);
    for (const target of model.enums) this.visit({ kind: "enum", target, plain: false }, unused);
    for (const { type } of model.config) this.visit(type, unused);
    for (const resource of allResources(model)) this.visitResource(resource);
    for (const member of model.functions) {
      if (member.result || context.options.generateExtraInputTypes) this.visitFunction(member);
    }
    for (const method of allMethods(model)) this.visitFunction(method);
    for (const [object, use] of this.pending) this.visitProperties(object.properties, use);
  }

  formsOf(member: NamedTarget): Forms {
    return this.forms.get(member) ?? NO_FORMS;
  }

  private visitResource(resource: Resource): void {
    const optional = resource.role === "provider";
    const hasContainers = this.context.options.generateResourceContainerTypes && !optional;
    for (const form of hasContainers ? ["", "Array", "Map"] : [""]) this.mark(resource, form, Level.input);
    this.visitProperties(inputsOf(resource), { level: Level.plain, optional, inArgs: true });
    this.visitProperties(stateOf(resource), { level: Level.plain, optional, inArgs: true });
    this.visitProperties(resource.outputs, { level: Level.output, optional });
  }

  private visitFunction({ inputs, result }: ProviderFunction): void {
    this.visitProperties(inputs?.properties ?? [], { level: Level.plain, optional: false, inArgs: true });
    const use: Use = { level: Level.output, optional: false };
    if (result?.kind !== "value") return this.visitProperties(result?.object.properties ?? [], use);
    const target = namedOf(result.type);
    if (target?.kind !== "object") return this.visit(resultMap(result.type), use);
    // Its fields are declared again, as the function's result.
    this.visitProperties(target.properties, use);
    if (result.type.kind === "object") this.visit(result.type, use);
  }

  private visitProperties(properties: readonly Property[], use: Use): void {
    let { level } = use;
    for (const property of properties) {
      // In Pulumi's generator a plain object also makes inputs of the properties that follow it.
      if (property.type.plain && namedOf(property.type)?.kind === "object") level = Level.input;
      const optional = use.optional || this.context.isOptional(property);
      this.visit(property.type, { level, optional, inArgs: use.inArgs });
    }
  }

  private visit(type: Type, { level: given, optional, inArgs }: Use, outer: readonly Container[] = []): void {
    const target = namedOf(type);
    const isInput = inArgs && (!type.plain || target?.kind === "object");
    const needed = isInput ? Level.input : given;
    const level = this.context.options.generateExtraInputTypes ? Level.input : needed;
    if (type.kind === "array" || type.kind === "map") {
      const container = type.kind === "array" ? "Array" : "Map";
      const containers: Container[] = level === Level.plain ? [] : [container, ...outer];
      this.visit(type.element, { level: needed, optional: false, inArgs }, containers);
    } else if (type.kind === "union") {
      for (const member of type.members) this.visit(member, { level: needed, optional, inArgs });
    } else if (target) {
      const foreign = this.context.foreignForms(target);
      if (!foreign) this.markAll(target, { level, optional }, outer);
      else if ((foreign.get(outer.join("")) ?? Level.plain) < level) this.untyped.add(type);
    }
  }

  private markAll(target: NamedTarget, use: Use, outer: readonly Container[]): void {
    for (let depth = 0; depth <= outer.length; depth++) this.mark(target, outer.slice(0, depth).join(""), use.level);
    if (target.kind === "enum" || (target.kind === "object" && use.optional)) this.mark(target, "Ptr", use.level);
    if (target.kind !== "object") return;
    const [bit, entered = 0] = [1 << (use.level * 2 + Number(use.optional)), this.entered.get(target)];
    if (entered & bit) return;
    this.entered.set(target, entered | bit);
    this.pending.push([target, use]);
  }

  private mark(target: NamedTarget, form: string, level: Level): void {
    if (level <= (this.forms.get(target)?.get(form) ?? Level.plain)) return;
    if (!this.forms.has(target)) this.forms.set(target, new Map());
    this.forms.get(target)!.set(form, level);
  }
}
