// What Go programs spell of a package. Much that is harmless in TypeScript changes a name or a type here.
import { allResources } from "@purlin/schema";
import type { EnumType, ObjectType, PackageMember, PackageModel, ProviderFunction, Resource } from "@purlin/schema";
import { offeredOutputs } from "../analysis/provider-settings.js";
import { Surface } from "../analysis/surface.js";
import { TypeSpeller } from "./code/type-speller.js";
import { GoFile } from "./file.js";
import type { Field } from "./layout/fields.js";
import { Level } from "./layout/forms.js";
import { layoutOf, type Layout } from "./layout/index.js";
import { resultObjectOf } from "./layout/shapes.js";

class SurfaceFinder {
  readonly surface = new Surface();

  constructor(private readonly layout: Layout) {}

  member(member: PackageMember): void {
    const { packages, names } = this.layout;
    const { path } = packages.of(member);
    this.surface.add(member, [], "name", path === "" ? names.of(member) : `${path}.${names.of(member)}`);
    if (member.kind === "function") return this.function(member);
    if (member.kind === "resource") this.resource(member);
    else if (member.kind === "object") this.object(member);
    else this.enum(member);
  }

  private speller(member: PackageMember): TypeSpeller {
    return new TypeSpeller(new GoFile(this.layout.packages.of(member)), this.layout);
  }

  private fields(
    member: PackageMember,
    keys: readonly string[],
    noun: string,
    fields: readonly Field[],
    form: "plain" | "output",
  ): void {
    const types = this.speller(member);
    for (const { property, name, optional } of fields) {
      const type = types[form](this.layout.shapeOf(property.type), optional);
      this.surface.add(member, [...keys, property.name], `${noun} "${property.name}"`, `${name} ${type}`);
    }
  }

  /** An Input that becomes optional still takes every value that it took, so only its element counts. */
  private inputs(member: PackageMember, keys: readonly string[], noun: string, fields: readonly Field[]): void {
    const types = this.speller(member);
    for (const { property, name, optional } of fields) {
      const type = types.args(property.type, optional && property.type.plain);
      this.surface.add(member, [...keys, property.name], `${noun} "${property.name}"`, `${name} ${type}`);
    }
  }

  private resource(resource: Resource): void {
    const { layout } = this;
    this.inputs(resource, ["inputProperties"], "input", layout.inputFields(resource));
    this.fields(resource, ["properties"], "output", layout.fieldsOf(offeredOutputs(resource)), "output");
    for (const { name, function: method } of resource.methods) {
      const [keys, inputs] = [["methods", name], method.inputs!.properties];
      this.surface.add(resource, keys, `method "${name}"`, inputs.length > 0 ? "(ctx, args)" : "(ctx)");
      this.inputs(resource, keys, `${name} argument`, layout.fieldsOf(inputs));
      this.fields(resource, keys, `${name} result`, layout.fieldsOf(resultObjectOf(method)?.properties ?? []), "plain");
    }
  }

  private function(member: ProviderFunction): void {
    const { layout } = this;
    const inputs = member.inputs?.properties;
    const struct = inputs ? ["args"] : [];
    const parameters = member.positional ? inputs!.map(({ name }) => name) : struct;
    const results = member.result ? "(result, error)" : "error";
    this.surface.add(member, [], "signature", `(${["ctx", ...parameters].join(", ")}) ${results}`);
    this.fields(member, ["inputs", "properties"], "argument", layout.fieldsOf(inputs ?? []), "plain");
    this.fields(
      member,
      ["outputs", "properties"],
      "result",
      layout.fieldsOf(resultObjectOf(member)?.properties ?? []),
      "plain",
    );
    if (member.result?.kind !== "value" || resultObjectOf(member)) return;
    this.surface.add(member, ["outputs"], "result", this.speller(member).plain(layout.shapeOf(member.result.type)));
  }

  private object(object: ObjectType): void {
    this.fields(object, ["properties"], "property", this.layout.objectFields(object), "plain");
    for (const [form, level] of this.layout.forms.formsOf(object)) {
      const stem = this.layout.names.ofForm(object, form)!;
      for (const suffix of level === Level.input ? ["Input", "Output"] : ["Output"]) {
        this.surface.addForm(object, `form ${form}${suffix}`, stem + suffix);
      }
    }
  }

  private enum(type: EnumType): void {
    for (const member of type.values) {
      this.surface.add(type, ["enum"], `constant for ${JSON.stringify(member.value)}`, this.layout.names.of(member));
    }
  }
}

export function surfaceOf(model: PackageModel): Surface {
  const layout = layoutOf(model);
  const finder = new SurfaceFinder(layout);
  // A new major version has a new path by design.
  finder.surface.addSetting("import path", layout.packages.paths.importBase.replace(/\/v\d+(?=\/|$)/, ""));
  finder.surface.addSetting(
    "liftSingleValueMethodReturns",
    String(layout.options.liftSingleValueMethodReturns ?? false),
  );
  for (const member of [...allResources(model), ...model.functions, ...model.objects, ...model.enums]) {
    if (!member.isOverlay) finder.member(member);
  }
  return finder.surface;
}
